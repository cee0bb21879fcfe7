"""Graphs on which constant-per-sample must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "float[${1,4,6|1,1,6|6}] c", "y = ${Mul(x, c)|Sub(c, x)}"),
]  # fmt: skip
