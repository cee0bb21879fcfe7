"""Graphs on which drop-unused-outputs must apply."""

from tests.repair.graphs import IMAGE, MATRIX, case

CASES = [
    case(IMAGE, "", "y, i = MaxPool<kernel_shape=[2,2]>(x)"),
    case(MATRIX, "", "y = Relu(x) d = Neg(x)"),
]  # fmt: skip
