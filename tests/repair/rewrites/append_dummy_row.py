"""Graphs on which append-dummy-row must apply."""

from tests.repair.graphs import case

ROWS = "float[N,6] x"
CASES = [
    case(ROWS, "float[6,5] w, float[5] b", "y = ${MatMul(x, w)|Gemm(x, w, b)}"),
    case(ROWS, "", "y = ${Softmax|LogSoftmax|ArgMax|LpNormalization}<axis=${1|-1}>(x)"),
    case(ROWS, "", "y = ${ReduceMax|ReduceMean}<axes=[${1|-1}], keepdims=${0|1}>(x)", "${11|13}"),
    case(ROWS, "int64[1] k = {2}", "y, i = TopK(x, k)", outputs="y, i"),
    case("float[N,2,4,4] x", "", "y = ${MaxPool|AveragePool}<kernel_shape=[2,2]>(x)"),
]  # fmt: skip
