"""Graphs on which activation-as-row must apply."""

from tests.repair.graphs import case

CASES = [
    case("float${|[6]|[N]} x", "", "y = Sigmoid(x)"),
    case("float[6] x", "float c = {0.5}", "y = Clip(x, , c)", "13"),
]  # fmt: skip
