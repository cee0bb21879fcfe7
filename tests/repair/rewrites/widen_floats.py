"""Graphs on which widen-floats must apply."""

from tests.repair.graphs import case

CASES = [
    case("float16[4,6] x", "float16[6] c", "y = Add(x, c)"),
]  # fmt: skip
