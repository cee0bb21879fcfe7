"""Graphs on which split-to-slices must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64[2] s = {2,4}", "y, z = Split<axis=${1|-1}>(x${, s|})", "13", "y, z"),
]  # fmt: skip
