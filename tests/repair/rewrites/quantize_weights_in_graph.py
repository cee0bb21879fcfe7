"""Graphs on which quantize-weights-in-graph must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[2,3] x", "int8[2,3] q = {-128, 127, 0, 1, -77, 50}, float s = {${0.013|7}}, int8 z = {${0|5}}",
         "[site] w = DequantizeLinear(q, s${|, z}) y = Mul(x, w)", "${10|13|21}"),
    case("float[2,2] x", "int8[2,2] q = {-128, 127, 3, -77}, float[2] s = {0.013, 0.7}, int8[2] z = {0, -3}",
         "[site] w = DequantizeLinear<axis=${0|1|-2}>(q, s, z) y = Mul(x, w)", "${13|21}"),
]  # fmt: skip
