"""Graphs on which quantize-in-float must apply."""

from tests.repair.graphs import MATRIX, case

QDQ = "q = QuantizeLinear(x, s, z) y = DequantizeLinear(q, s, z)"

CASES = [
    case(MATRIX, "float s = {0.013}, ${int8|uint8} z = {${0|100}}", QDQ, "13"),
]  # fmt: skip
