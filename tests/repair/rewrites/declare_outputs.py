"""Graphs on which declare-outputs must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "", "y = Relu(x)", outputs="float[] y"),
]  # fmt: skip
