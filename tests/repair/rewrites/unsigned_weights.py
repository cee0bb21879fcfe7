"""Graphs on which unsigned-weights must apply."""

from tests.repair.graphs import case

# No two weights of a column add up to more than 128, or the original would saturate on some processors.
QUANTISED = (
    "float s = {0.02}, uint8 u = {${0|128}}, int8 z = {${0|-3}}, int8[4,2] w = {127, -128, 0, 0, -7, 99, -64, 5}"
)

CASES = [
    case("uint8[3,4] x", QUANTISED, "y = MatMulInteger(x, w${|, u, z})", "13"),
    case("uint8[3,4] x", QUANTISED + ", float t = {9}", "y = QLinearMatMul(x, s, u, w, s, z, t, u)", "13"),
    case("float[3,4] x", QUANTISED, "v = DequantizeLinear(w, s${|, z}) y = ${MatMul|Gemm}(x, v)", "13"),
    case("float[3,4] x", QUANTISED + ", float[2] p = {0.1, 0.3}",
         "v = DequantizeLinear<axis=1>(w, p) y = MatMul(x, v)", "13"),
]  # fmt: skip
