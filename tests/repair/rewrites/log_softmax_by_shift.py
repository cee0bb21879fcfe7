"""Graphs on which log-softmax-by-shift must apply."""

from tests.repair.graphs import MATRIX, TOKENS, case

CASES = [
    case(MATRIX, "", "y = LogSoftmax<axis=${1|-1}>(x)"),
    case(TOKENS, "", "y = LogSoftmax<axis=${0|1|2}>(x)", "${13|18}"),
]  # fmt: skip
