"""Graphs on which matmul-in-3d must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[2,3,4,6] x, float[${6,5|3,6,5|2,1,6,5}] v", "float[5,4] w",
         "y = MatMul(${x, v|w, x})"),
]  # fmt: skip
