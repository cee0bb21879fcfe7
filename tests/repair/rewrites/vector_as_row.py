"""Graphs on which vector-as-row must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[4] x, float[${2|N|1,2},4,3] w", "", "y = MatMul(x, w)"),
]  # fmt: skip
