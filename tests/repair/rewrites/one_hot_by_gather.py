"""Graphs on which one-hot-by-gather must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|int64}[2] x", "int64[2,2] i = {0, -1, 2, 7}, int64 d = {3}",
         "y = OneHot<axis=${-1|0|1|-2}>(i, d, x)"),
]  # fmt: skip
