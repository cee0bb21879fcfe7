"""Graphs on which clip-to-min-max must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float a = {-0.5}, float b", "y = Clip(x, ${a|}, b)", "13"),
]  # fmt: skip
