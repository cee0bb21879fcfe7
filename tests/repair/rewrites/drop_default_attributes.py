"""Graphs on which drop-default-attributes must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "float[4,4,2,2] w", 'y = Conv<auto_pad="NOTSET", pads=[1,0,1,0]>(x, w)'),
]  # fmt: skip
