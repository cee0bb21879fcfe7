"""Graphs on which explicit-pads must apply."""

from tests.repair.graphs import IMAGE, POOL, case

CASES = [
    case(IMAGE, "",
         f'y = ${{Max|Average}}Pool<{POOL}, ${{auto_pad="SAME_LOWER"|auto_pad="SAME_UPPER"|ceil_mode=1}}>(x)'),
    case(IMAGE, "float[4,4,3,2] w",
         'y = ${Conv|ConvTranspose}<strides=[2,${1|2}], auto_pad="SAME_${LOWER|UPPER}">(x, w)'),
]  # fmt: skip
