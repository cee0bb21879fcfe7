"""Graphs on which pool-to-slices must apply."""

from tests.repair.graphs import IMAGE, POOL, case

CASES = [
    case(IMAGE, "", f"y = MaxPool<{POOL}, dilations=[${{1|2}},2], pads=[${{0|1}},0,1,1], ceil_mode=${{0|1}}>(x)"),
    case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[${{0|1}},0,1,1], dilations=[1,${{1|2}}]>(x)", "19"),
    case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[1,1,1,1], count_include_pad=1, "
                    f"dilations=[1,${{1|2}}]>(x)", "19"),
    case("float[1,4,7,7] x", "", "y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x)"),
]  # fmt: skip
