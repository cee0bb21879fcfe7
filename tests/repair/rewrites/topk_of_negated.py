"""Graphs on which topk-of-negated must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[${4|N},6] x", "int64[1] k = {${1|3}}", "y, z = TopK<largest=0>(x, k)", outputs="y, z"),
]  # fmt: skip
