"""Graphs on which select-by-sign must apply."""

from tests.repair.graphs import FIXED_MATRIX, MATRIX, assuming, case

CASES = [
    case(MATRIX, "float c = {${0|0.25}}, float[6] w, float[6,6] m",
         "p = MatMul(x, m) t = Relu(p) g = ${Greater|Less|GreaterOrEqual|LessOrEqual}(t, c) "
         "y = Where(g, ${t, w|w, t})", "16"),
    case(FIXED_MATRIX, "float c = {0.9}, float[6,6] w, int64[2] s = {1, 1}",
         "p = MatMul(x, w) t = Tanh(p) m = ReduceMax<keepdims=0>(t) g = Greater(m, c) b = Cast<to=9>(g) "
         "r = Reshape(b, s) y = Where(r, t, p)", "13"),
    assuming(MATRIX, "float c = {0}", "l = Exp(x) g = Greater(x, c) y = Where(g, x, l)", "13"),
]  # fmt: skip
