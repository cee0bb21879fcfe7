"""Cases for the rewrites that ONNX Runtime, OpenVINO and ncnn need, in the form of cases.py."""

from tests.repair.cases import FIXED_MATRIX, IMAGE, MATRIX, TOKENS, assuming, case

# No two weights of a column add up to more than 128, or the original would saturate on some processors.
QUANTISED = (
    "float s = {0.02}, uint8 u = {${0|128}}, int8 z = {${0|-3}}, int8[4,2] w = {127, -128, 0, 0, -7, 99, -64, 5}"
)
SAMPLED = "float[1,2,4,5] x, float[1,3,3,2] g"

CASES = {
    "lower-ir-version": [
        ("18", '<ir_version: ${9|10|11}, opset_import: ["": 18]> g (float[4] x) => (float[4] y) { y = Relu(x) }'),
    ],
    "lower-opset": [
        case(MATRIX, "int64[1] s = {-1}", "c = Cast<to=1>(x) t = Transpose(c) y = Reshape(t, s)", "${20|21|23|25}"),
        case(MATRIX, "", "y = Gelu(x)", "${21|23}"),
        case(SAMPLED, "", 'y = GridSample<mode="${linear|nearest|cubic}">(x, g)', "${20|22}"),
        case("float[1,2,7,8] x", "", "y = ${Max|Average}Pool<kernel_shape=[3,3], strides=[2,2], ceil_mode=1>(x)", "22"),
        case(MATRIX, "float s = {0.1}, int8 z = {1}",
             "q = QuantizeLinear<block_size=0>(x, s, z) y = DequantizeLinear(q, s, z)", "${21|23}"),
    ],
    "compute-in-wider-type": [
        case("${int8|uint8|int16|uint32}[4,6] x", "", "y = Abs(x)", "14"),
        case("${int8|uint8}[4,6] x", "", "y = ${ArgMax|ReduceMin}(x)", "14"),
        case("${int8|uint8}[4,6] x", "", "r = Transpose(x) t = Transpose(r) y = ${Add|Mul|Max|Less}(x, t)", "14"),
        case("bool[4,6] x, uint8[6] a, uint8[4,1] b", "", "y = Where(x, a, b)", "16"),
    ],
    "keep-operand-whole": [
        case(MATRIX, "float one = {1}, float big = {${-3.4028235e38|-1e9}}",
             "s = Sub(one, x) y = Mul(${s, big|big, s})"),
    ],
    "reduce-with-unit-axis": [
        case(TOKENS, "int64[1] a = {${0|1|-1}}", "y = Reduce${Sum|Mean|L2|LogSumExp}<keepdims=${0|1}>(x, a)", "18"),
        case(IMAGE, "int64[1] a = {${1|2|-1}}", "y = Reduce${Sum|Mean|L1}<keepdims=${0|1}>(x, a)", "18"),
    ],
    "explicit-attributes": [case(MATRIX, "int64[4] p = {0, 1, 0, 2}", "y = Pad(x, p)")],
    "select-by-sign": [
        case(MATRIX, "float c = {${0|0.25}}, float[6] w, float[6,6] m",
             "p = MatMul(x, m) t = Relu(p) g = ${Greater|Less|GreaterOrEqual|LessOrEqual}(t, c) "
             "y = Where(g, ${t, w|w, t})", "16"),
        case(FIXED_MATRIX, "float c = {0.9}, float[6,6] w, int64[2] s = {1, 1}",
             "p = MatMul(x, w) t = Tanh(p) m = ReduceMax<keepdims=0>(t) g = Greater(m, c) b = Cast<to=9>(g) "
             "r = Reshape(b, s) y = Where(r, t, p)", "13"),
        assuming(MATRIX, "float c = {0}", "l = Exp(x) g = Greater(x, c) y = Where(g, x, l)", "13"),
    ],
    "unsigned-weights": [
        case("uint8[3,4] x", QUANTISED, "y = MatMulInteger(x, w${|, u, z})", "13"),
        case("uint8[3,4] x", QUANTISED + ", float t = {9}", "y = QLinearMatMul(x, s, u, w, s, z, t, u)", "13"),
        case("float[3,4] x", QUANTISED, "v = DequantizeLinear(w, s${|, z}) y = ${MatMul|Gemm}(x, v)", "13"),
        case("float[3,4] x", QUANTISED + ", float[2] p = {0.1, 0.3}",
             "v = DequantizeLinear<axis=1>(w, p) y = MatMul(x, v)", "13"),
    ],
}  # fmt: skip
