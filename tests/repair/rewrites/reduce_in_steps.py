"""Graphs on which reduce-in-steps must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,3,4,2,3] x", "",
         "y = Reduce${Mean|Max|Min}<axes=[${1,2,4|-1,0,1|0,1,2,3,4}], keepdims=${0|1}>(x)", "13"),
    case("float[N,3,4,2] x", "int64[3] axes = {1,2,3}", "y = ReduceSum<keepdims=${0|1}>(x, axes)", "13"),
]  # fmt: skip
