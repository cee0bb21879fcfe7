"""Graphs on which lower-opset must apply."""

from tests.repair.graphs import MATRIX, case

SAMPLED = "float[1,2,4,5] x, float[1,3,3,2] g"

CASES = [
    case(MATRIX, "int64[1] s = {-1}", "c = Cast<to=1>(x) t = Transpose(c) y = Reshape(t, s)", "${20|21|23|25}"),
    case(MATRIX, "", "y = Gelu(x)", "${21|23}"),
    case(SAMPLED, "", 'y = GridSample<mode="${linear|nearest|cubic}">(x, g)', "${20|22}"),
    case("float[1,2,7,8] x", "", "y = ${Max|Average}Pool<kernel_shape=[3,3], strides=[2,2], ceil_mode=1>(x)", "22"),
    case(MATRIX, "float s = {0.1}, int8 z = {1}",
         "q = QuantizeLinear<block_size=0>(x, s, z) y = DequantizeLinear(q, s, z)", "${21|23}"),
]  # fmt: skip
