"""Graphs on which align-ranks must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS + ", float[6] v", "float[4,1] c", "y = ${Add|Mul|Max}(x, ${v|c})"),
]  # fmt: skip
