"""Graphs on which plain-slice must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64[1] a = {${-1|3}}, int64[1] b = {${0|-99}}, int64[1] k = {-1}, "
                 "int64[1] s = {${-1|-2}}", "y = Slice(x, a, b, k, s)"),
]  # fmt: skip
