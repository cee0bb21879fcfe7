"""Graphs on which to-reshape must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,1,4,6] x", "int64[1] a = {1}",
         "y = ${Squeeze(x, a)|Unsqueeze(x, a)|Flatten<axis=4>(x)|Flatten(x)}", "13"),
]  # fmt: skip
