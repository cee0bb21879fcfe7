"""Graphs on which reshape-through-matrix must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[${1|N},4,7,8] x", "int64[4] s = {${0|-1},7,8,4}", "y = Reshape(x, s)"),
]  # fmt: skip
