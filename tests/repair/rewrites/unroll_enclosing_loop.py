"""Graphs on which unroll-enclosing-loop must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[8] x", "int64 n = {3}, bool go = {1}, int64[1] z = {0}, int64[1] o = {1}",
         "y = Loop(n, go, x) <body = b (int64 i, bool c, float[8] h) => (bool d, float[8] w) { d = Identity(c) "
         "start = Unsqueeze(i, z) end = Add(start, o) [site] s = Slice(x, start, end, z) w = Add(h, s) }>",
         "13", "float[8] y"),
]  # fmt: skip
