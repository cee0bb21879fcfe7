"""Graphs on which spell-out-quantizer must apply."""

from tests.repair.graphs import case

QUANTIZED = "q, s, z = DynamicQuantizeLinear(x)"

CASES = [
    case("float[${4,6|N,3,5}] t", "", f"x = ${{Identity|Abs}}(t) {QUANTIZED}", outputs="q, s, z"),
]  # fmt: skip
