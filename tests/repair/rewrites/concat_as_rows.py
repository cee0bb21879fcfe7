"""Graphs on which concat-as-rows must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[3] x, float[N] v", "float[2] c", "y = Concat<axis=0>(x, c, ${x|c})"),
]  # fmt: skip
