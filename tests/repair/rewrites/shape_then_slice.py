"""Graphs on which shape-then-slice must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "", "y = Shape<${start=1|end=-1|start=-2, end=9}>(x)", "15"),
]  # fmt: skip
