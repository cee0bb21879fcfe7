"""Graphs on which window-in-2d must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[N,4,9] x", "float[4,4,3] w",
         "y = ${Conv|ConvTranspose}<strides=[${1|2}], pads=[0,1]>(x, w)"),
]  # fmt: skip
