"""Graphs on which gather-to-slices must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "int64 i = {-1}, int64[3] j = {2,3,0}", "y = Gather<axis=${1|2}>(x, ${i|j})"),
]  # fmt: skip
