"""Graphs on which tile-to-concat must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[1,6] x", "int64[2] r = {${1|3},1}", "y = ${Tile|Expand}(x, r)"),
]  # fmt: skip
