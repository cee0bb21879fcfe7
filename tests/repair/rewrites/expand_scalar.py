"""Graphs on which expand-scalar must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|bool} x", "int64[2] s = {1,-1}", "y = Reshape(x, s)"),
]  # fmt: skip
