"""Graphs on which bool-constants must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "bool[6] m, float c", "y = Where(m, x, c)"),
]  # fmt: skip
