"""Graphs on which matmul-in-2d must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "float[${6|6,5|1,6,5}] w", "y = MatMul(x, w)"),
]  # fmt: skip
