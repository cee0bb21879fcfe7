"""Graphs on which convert-opset must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64[1] a = {1}", "y = ReduceMean(x, a)", "18"),
    case(MATRIX, "", "y = Relu(x)", "7"),
]  # fmt: skip
