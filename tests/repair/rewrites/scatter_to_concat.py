"""Graphs on which scatter-to-concat must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[4,N] x, float[2,N] u", "int64[2,1] i = {${0,1|1,2|-2,-1}}", "y = ScatterND(x, i, u)"),
    case("float[4,6] x, float[6] u", "int64[1] i = {${0|3}}", "y = ScatterND(x, i, u)"),
]  # fmt: skip
