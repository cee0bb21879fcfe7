"""Graphs on which keep-operand-whole must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float one = {1}, float big = {${-3.4028235e38|-1e9}}",
         "s = Sub(one, x) y = Mul(${s, big|big, s})"),
]  # fmt: skip
