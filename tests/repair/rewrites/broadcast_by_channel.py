"""Graphs on which broadcast-by-channel must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,4,6] x", "float[${6|1,1,6|4,6}] c", "y = ${Add(c, x)|Sub(x, c)|Mul(c, x)|Div(x, c)}", "13"),
    case("float[1,256,64] x", "float[64] c", "y = Mul(x, c)", "13"),
]  # fmt: skip
