"""Graphs on which stride-by-slice must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "float[2,4,3,2] w",
         'y = Conv<strides=[${2,1|1,3|4,2}], ${pads=[1,0,1,1]|auto_pad="SAME_UPPER"}>(x, w)', "${9|13}"),
]  # fmt: skip
