"""Graphs on which regroup-product must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float c", "t = Tanh(x) m = Mul(${c, t|t, c}) y = Mul(${x, m|m, x})"),
]  # fmt: skip
