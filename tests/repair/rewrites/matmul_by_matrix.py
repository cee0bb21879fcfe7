"""Graphs on which matmul-by-matrix must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[2,3,4,4] x", "float[${2,3|3},4,4] c", "y = MatMul(${x, c|c, x})"),
    case("float[${N,4,M|4,5}] x", "float[3,4] c", "y = MatMul(c, x)"),
    case("float[1,2,5,3] x", "float[1,2,4,5] c", "y = MatMul(c, x)"),
]  # fmt: skip
