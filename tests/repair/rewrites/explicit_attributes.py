"""Graphs on which explicit-attributes must apply."""

from tests.repair.graphs import IMAGE, MATRIX, TOKENS, case

CASES = [
    case(TOKENS, "", "y = ${Softmax|Transpose|ReduceMax|ReduceLogSumExp|Flatten<axis=-1>}(x)"),
    case(IMAGE, "float[4,4,2,2] w", "y = Conv(x, w)"),
    case(MATRIX, "int64[4] p = {0, 1, 0, 2}", "y = Pad(x, p)"),
]  # fmt: skip
