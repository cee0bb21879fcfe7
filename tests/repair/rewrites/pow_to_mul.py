"""Graphs on which pow-to-mul must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float p = {${2|3|-1|0.5|-0.5}}", "e = ${Exp|Abs}(x) y = Pow(e, p)"),
]  # fmt: skip
