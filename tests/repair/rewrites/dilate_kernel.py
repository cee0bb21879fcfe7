"""Graphs on which dilate-kernel must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "float[4,4,2,2] w", "y = ${Conv|ConvTranspose}<dilations=[2,${1|3}]>(x, w)"),
]  # fmt: skip
