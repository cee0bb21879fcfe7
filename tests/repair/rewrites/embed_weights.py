"""Graphs on which embed-weights must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float[6,50] w", "y = MatMul(x, w)"),
]  # fmt: skip
