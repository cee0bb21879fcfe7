"""Graphs on which one-axis-at-a-time must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,1,6,1] x", "int64[2] a = {${1,3|-1,1}}", "y = ${Squeeze|Unsqueeze}(x, a)",
         "13"),
]  # fmt: skip
