"""Graphs on which own-constants must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "int64 i = {0}", "a = Gather<axis=1>(x, i) y = Gather<axis=1>(a, i)"),
]  # fmt: skip
