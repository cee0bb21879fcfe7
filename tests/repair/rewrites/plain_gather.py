"""Graphs on which plain-gather must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "int64[2,2] i = {0,-1,2,${1|-3}}", "y = Gather<axis=${1|-1}>(x, i)"),
]  # fmt: skip
