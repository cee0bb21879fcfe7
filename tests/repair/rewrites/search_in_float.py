"""Graphs on which search-in-float must apply."""

from tests.repair.graphs import assuming, case

CASES = [
    case("bool[4,6] b", "", "x = Cast<to=6>(b)  y = ${ArgMax|ArgMin}<axis=1>(x)"),
    case("int8[4,6] b", "int64[1] k = {2}", "x = Cast<to=${6|7}>(b)  y, z = TopK(x, k)", outputs="y, z"),
    assuming("int32[4,6] x", "", "y = ArgMax(x)"),
]  # fmt: skip
