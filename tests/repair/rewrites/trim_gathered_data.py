"""Graphs on which trim-gathered-data must apply."""

from tests.repair.graphs import FIXED_MATRIX, case

CASES = [
    case(FIXED_MATRIX, "int64[2,3] i", "y = GatherElements<axis=${0|1}>(x, i)"),
]  # fmt: skip
