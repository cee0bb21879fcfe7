"""Graphs on which keep-operand-whole must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float one = {1}, float big = {${-3.4028235e38|-1e9}}",
         "s = Sub(one, x) y = Mul(${s, big|big, s})"),
    case(MATRIX, "", "t = Transpose<perm=[1,0]>(x) y = ${MatMul|Gemm}(t, x)"),
    case(MATRIX, "float n = {4}", "p = Pow(x, n) y = ReduceMean(p)"),
    case(MATRIX, "float[6] c", "m = ReduceMax<axes=[0]>(x) y = Sub(m, c)", "13"),
]  # fmt: skip
