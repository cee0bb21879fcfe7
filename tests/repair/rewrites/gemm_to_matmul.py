"""Graphs on which gemm-to-matmul must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[6,6] x", "float[6,6] w, float[${6|1,6}] b",
         "y = Gemm<alpha=0.5, beta=2.0, transA=${0|1}, transB=${0|1}>(x, w${, b|})"),
]  # fmt: skip
