"""Graphs on which full-broadcast must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[2,4,1] x, float[6] v", "float[4,6] c", "y = ${Add|Sub|Div}(x, ${v|c})"),
]  # fmt: skip
