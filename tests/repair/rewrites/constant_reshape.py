"""Graphs on which constant-reshape must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,4,H,W] x", "int64[1] a = {0}, int64[1] b = {2}, int64[1] r = {-1}",
         "s = Shape(x) h = Slice(s, a, b) t = Concat<axis=0>(h, r) y = Reshape(x, t)", "13"),
]  # fmt: skip
