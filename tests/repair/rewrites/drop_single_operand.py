"""Graphs on which drop-single-operand must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "", "y = ${Concat<axis=0>|Max|Mean|Min|Sum}(x)"),
]  # fmt: skip
