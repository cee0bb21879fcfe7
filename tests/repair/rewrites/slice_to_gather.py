"""Graphs on which slice-to-gather must apply."""

from tests.repair.graphs import MATRIX, case

SLICE = "int64[1] b = {${5|-1|99}}, int64[1] k = {1}"

CASES = [
    case(MATRIX, f"{SLICE}, int64[1] s = {{${{2|3}}}}", "y = Slice(x, k, b, k, s)", "13"),
]  # fmt: skip
