"""Pieces of the graphs on which rewrites must apply. `${a|b}` is a choice. The site is the last node, or `[site]`.

A case must need no assumption, unless it is made by `assuming`, and then it must need one.
"""

from tests.repair.harness import Assuming

IMAGE, MATRIX, TOKENS = "float[${1|2|N},4,${7|8},6] x", "float[${4|N},6] x", "float[${2|N},4,6] x"
FIXED_IMAGE, FIXED_MATRIX = "float[1,4,${7|8},6] x", "float[4,6] x"
POOL = "kernel_shape=[${2|3},2], strides=[${1|2},2]"


def case(inputs, constants, body, opset="${11|13|18}", outputs="y"):
    initializers = f"<{constants}>" if constants else ""
    return opset, f"({inputs}) => ({outputs}) {initializers} {{ {body} }}"


def assuming(*arguments, **settings):
    return Assuming(*case(*arguments, **settings))


FEATURES = "x = Conv(v, w)"  # what a layer gives is finite
SAMPLED = 'y = GridSample<align_corners=${0|1}, padding_mode="${zeros|border}">(x, g)'
RESIZED = ('y = Resize<mode="${linear|cubic}", '
           'coordinate_transformation_mode="${half_pixel|asymmetric|align_corners}">(x, , s)')  # fmt: skip
SCALES = "float[4] s = {1,1,${2|0.5|1.5},${1|2}}"
SCATTERS = [
    ("float[4,6] x, float[2,6] u", "int64[2,1] i = {3,${0|3}}", 'y = ScatterND<reduction="add">(x, i, u)', "18"),
    ("float[4,6] x, float[3,6] u", "int64[3,6] i", 'y = ScatterElements<reduction="add">(x, i, u)', "18"),
]
