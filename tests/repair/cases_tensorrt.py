"""Cases for the rewrites that TensorRT's faults call for, in the form of cases.py."""

from tests.repair.cases import case

BRANCHES = "then_branch = t () => (float[N,6] p) { p = Neg(x) }, else_branch = e () => (float[N,6] q) { q = Relu(x) }"

CASES = {
    "flip-cumsum": [
        case("${float|int64}[${3|N},5] x", "int64 a = {${0|1|-1}}",
             "y = CumSum<reverse=${0|1}, exclusive=${0|1}>(x, a)", "14"),
    ],
    "flatten-earlier-if": [
        case("float[N,6] x, bool c", "float k = {2}", f"v = If<{BRANCHES}>(c) y = Mul(v, k)"),
    ],
    "one-hot-by-gather": [
        case("${float|int64}[2] x", "int64[2,2] i = {0, -1, 2, 7}, int64 d = {3}",
             "y = OneHot<axis=${-1|0|1|-2}>(i, d, x)"),
    ],
    "quantize-weights-in-graph": [
        case("float[2,3] x", "int8[2,3] q = {-128, 127, 0, 1, -77, 50}, float s = {${0.013|7}}, int8 z = {${0|5}}",
             "[site] w = DequantizeLinear(q, s${|, z}) y = Mul(x, w)", "${10|13|21}"),
        case("float[2,2] x", "int8[2,2] q = {-128, 127, 3, -77}, float[2] s = {0.013, 0.7}, int8[2] z = {0, -3}",
             "[site] w = DequantizeLinear<axis=${0|1|-2}>(q, s, z) y = Mul(x, w)", "${13|21}"),
    ],
}  # fmt: skip
