"""Graphs on which split-groups must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "float[4,2,3,3] w, float[4] b", "y = ${Conv|ConvTranspose}<group=2>(x, w, b)"),
]  # fmt: skip
