"""Graphs on which products-in-float must apply."""

from tests.repair.graphs import case
from tests.repair.harness import Assuming

QUANTIZED = "q, s, z = DynamicQuantizeLinear(x)"

CASES = [
    case("float[N,4] x", "uint8[4,2] w = {0,255,3,128,77,9,250,1}, uint8[2] k = {7,200}",
         f"{QUANTIZED} y = MatMulInteger(q, w, z, k)"),
    case("uint8[2,3,9] x, uint8[2,9,2] w", "uint8 k = {100}", "y = MatMulInteger(x, w${|, k|, k, k})"),
    case("float[1,2,5,5] x", "uint8[3,2,3,3] w, uint8 k = {1}",
         f"{QUANTIZED} y = ConvInteger<pads=[1,1,1,1]>(q, w, z, k)"),
    Assuming(*case("uint8[2,300] x, uint8[300,2] w", "", "y = MatMulInteger(x, w)")),
]  # fmt: skip
