"""Graphs on which plain-pad must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64[2] p = {1,2}, float v, int64[1] a = {${1|-1}}", "y = Pad(x, p, ${v|}, a)", "18"),
]  # fmt: skip
