"""Graphs on which spell-out-reshape must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "int64[4] s = {0,0,2,${3|-1}}", "y = Reshape(x, s)"),
    case("float[2,T,6] x", "int64[4] s = {0,0,2,3}", "y = Reshape(x, s)"),
]  # fmt: skip
