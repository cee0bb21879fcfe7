"""Graphs on which pad-to-concat must apply."""

from tests.repair.graphs import FIXED_MATRIX, case

CASES = [
    case(FIXED_MATRIX, "int64[4] p = {${1|0|-1},2,${1|-1},0}, float v", "y = Pad(x, p${, v|})"),
]  # fmt: skip
