"""Graphs on which softmax-in-2d must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "", "y = ${Softmax|LogSoftmax}<axis=${1|2|-1}>(x)"),
]  # fmt: skip
