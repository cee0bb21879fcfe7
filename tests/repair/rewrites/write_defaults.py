"""Graphs on which write-defaults must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[${4|N},6] x", "", "y = Trilu(x)", "14"),
    case("float[1,2,8,8] x", "float[1,4] r = {0,0,6,6}, int64[1] b = {0}", "y = RoiAlign(x, r, b)", "16"),
]  # fmt: skip
