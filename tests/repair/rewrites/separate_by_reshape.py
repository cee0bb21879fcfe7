"""Graphs on which separate-by-reshape must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "float[6,5] w", "y = MatMul(x, w)"),
    case("float[1,4,6] x", "float[1,1,6] c", "y = Concat<axis=1>(c, x)"),
]  # fmt: skip
