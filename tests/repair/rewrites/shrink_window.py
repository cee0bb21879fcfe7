"""Graphs on which shrink-window must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[${1|N},3,2,${2|9}] x", "",
         "y = ${MaxPool|AveragePool}<kernel_shape=[${3|4},3], strides=[3,2], ceil_mode=1>(x)"),
    case("float[1,3,2] x", "",
         "y = AveragePool<kernel_shape=[5], strides=[4], pads=[1,${0|1}], "
         "ceil_mode=1, count_include_pad=${0|1}>(x)"),
]  # fmt: skip
