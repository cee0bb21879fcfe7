"""Graphs on which keep-operand-whole must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float one = {1}, float big = {${-3.4028235e38|-1e9}}",
         "s = Sub(one, x) y = Mul(${s, big|big, s})"),
    case(MATRIX, "", "t = Transpose<perm=[1,0]>(x) y = ${MatMul|Gemm}(t, x)"),
    case(MATRIX, "float n = {4}", "p = Pow(x, n) y = ReduceMean(p)"),
]  # fmt: skip
