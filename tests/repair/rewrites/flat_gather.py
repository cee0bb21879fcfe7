"""Graphs on which flat-gather must apply."""

from tests.repair.graphs import FIXED_MATRIX, case

CASES = [
    case(FIXED_MATRIX, "int64[3,2] i", "y = ${GatherND|GatherElements|GatherElements<axis=1>}(x, i)"),
]  # fmt: skip
