"""Graphs on which separate-by-reshape must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "float[6,5] w", "y = MatMul(x, w)"),
]  # fmt: skip
