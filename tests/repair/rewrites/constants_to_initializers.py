"""Graphs on which constants-to-initializers must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "", "c = Constant<value=float[6] {1,2,3,4,5,6}>() y = ${Add(c, x)|Sub(x, c)}"),
]  # fmt: skip
