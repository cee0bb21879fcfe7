"""Graphs on which fold-constants must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float[6,6] w", "e = Exp(w) t = Transpose(e) y = MatMul(x, t)"),
]  # fmt: skip
