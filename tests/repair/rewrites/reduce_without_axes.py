"""Graphs on which reduce-without-axes must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "", "y = Reduce${Mean|Max|L2}<axes=[${0,1|-1,0}], keepdims=${0|1}>(x)", "13"),
    case(MATRIX, "int64[2] axes = {0,1}", "y = ReduceSum<noop_with_empty_axes=${0|1}>(x, axes)", "13"),
]  # fmt: skip
