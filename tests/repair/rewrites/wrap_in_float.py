"""Graphs on which wrap-in-float must apply."""

from tests.repair.graphs import case

CASES = [
    case("uint8[4,64] x, uint8[64] z", "", "y = ${Add|Sub|Mul}(x, z)", "14"),
    case("int8[N,64] x", "int8 c = {${-128|100}}", "y = ${Add|Sub|Mul}(c, x)", "14"),
]  # fmt: skip
