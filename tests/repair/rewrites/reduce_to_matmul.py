"""Graphs on which reduce-to-matmul must apply."""

from tests.repair.graphs import IMAGE, TOKENS, assuming, case

CASES = [
    case(IMAGE, "", "y = ReduceMean<axes=[${1|2,3|-1,1}], keepdims=${0|1}>(x)", "13"),
    case("bool[N,4,6] m", "int64 a = {${1|-1}}",
         "x = Cast<to=1>(m) y = CumSum<exclusive=${0|1}, reverse=${0|1}>(x, a)"),
    assuming(TOKENS, "int64 a = {1}", "y = CumSum(x, a)"),
]  # fmt: skip
