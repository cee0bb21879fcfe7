"""Graphs on which clip-before-saturation must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float k = {${1|100}}", "m = Mul(x, k) y = Tanh(m)"),
]  # fmt: skip
