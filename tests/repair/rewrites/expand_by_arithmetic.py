"""Graphs on which expand-by-arithmetic must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[1,1,6] x", "int64[3] s = {${1|2},4,6}", "y = Expand(x, s)"),
    case("float[N,6] x", "float[1,6] c", "s = Shape(x) y = Expand(c, s)", "13"),
]  # fmt: skip
