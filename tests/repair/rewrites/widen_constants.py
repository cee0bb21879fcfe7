"""Graphs on which widen-constants must apply."""

from tests.repair.graphs import case

CASES = [
    case("uint8[2,3] x, bool[2,3] b", "uint8[3] c = {0,128,255}", "y = Where(b, x, c)"),
    case("float[2,3] x", "int16[3] c = {-300,0,7}", "[site] f = Cast<to=1>(c) y = Add(x, f)"),
]  # fmt: skip
