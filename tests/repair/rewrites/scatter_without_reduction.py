"""Graphs on which scatter-without-reduction must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[4,6] x, float[2,6] u", "int64[2,1] i = {3,0}",
         'y = ScatterND<reduction="${add|mul|max|min}">(x, i, u)', "18"),
    case("float[3,2] x, float[1,2] u", "int64[1,2] i = {2,0}",
         'y = ScatterElements<reduction="add">(x, i, u)', "18"),
]  # fmt: skip
