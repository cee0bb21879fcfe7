"""Graphs on which lengthen-topk must apply."""

from tests.repair.graphs import FIXED_MATRIX, case

CASES = [
    case(FIXED_MATRIX, "int64[1] k = {6}", "y, z = TopK<largest=${0|1}>(x, k)", outputs="y, z"),
]  # fmt: skip
