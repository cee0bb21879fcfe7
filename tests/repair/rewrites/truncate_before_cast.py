"""Graphs on which truncate-before-cast must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float c = {3}", "m = Mul(x, c) y = Cast<to=${6|7}>(m)"),
    case(MATRIX, "", "y = Cast<to=9>(x)"),
]  # fmt: skip
