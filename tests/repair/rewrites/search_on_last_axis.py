"""Graphs on which search-on-last-axis must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[3,${2|N},2,2,2] x", "", "y = ${ArgMax|ArgMin}<axis=${0|1|-5}, keepdims=${0|1}>(x)"),
    case("float[3,2,${2|N}] x", "int64[1] k = {2}", "y, z = TopK<axis=0, largest=${0|1}>(x, k)", outputs="y, z"),
    case("float[3,2,4] x", "", "y = Hardmax<axis=0>(x)", "13"),
]  # fmt: skip
