"""Graphs on which separate-padding must apply."""

from tests.repair.graphs import IMAGE, POOL, case

CASES = [
    case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[1,0,1,1], count_include_pad=1>(x)"),
    case(IMAGE, "float[4,4,3,2] w", "y = ${Conv|ConvTranspose}<strides=[2,1], pads=[${0|1},0,2,1]>(x, w)"),
]  # fmt: skip
