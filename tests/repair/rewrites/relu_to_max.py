"""Graphs on which relu-to-max must apply."""

from tests.repair.graphs import case

CASES = [
    case("${int32|float}[${4|N},6] x", "", "y = Relu(x)", "14"),
]  # fmt: skip
