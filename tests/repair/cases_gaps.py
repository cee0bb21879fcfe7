"""Cases for the rewrites of remainders, large windows, loops and integer products, in the form of cases.py."""

from tests.repair.cases import MATRIX, case

CASES = {
    "mod-by-floor": [
        case(MATRIX, "float c = {${1|2|16}}", "y = Mod<fmod=1>(x, c)"),
        case(MATRIX, "float c = {${0.1|0.5|0.7|3}}, float k = {${0.01|5|900}}",
             "t = ${Tanh|Sigmoid}(x) m = Mul(t, k) y = Mod<fmod=1>(m, c)"),
        case("float[${3|N},500] x", "int64 c = {${1|7|80}}, int64 k = {${1|-1|8000|-8000}}",
             "i = ArgMax<axis=1>(x) m = Mul(i, k) y = Mod<fmod=${0|1}>(m, c)"),
        case("int16[4,6] x", "int16[1] c = {${3|41}}", "y = Mod<fmod=${0|1}>(x, c)"),
    ],
    "shrink-window": [
        case("float[${1|N},3,2,${2|9}] x", "",
             "y = ${MaxPool|AveragePool}<kernel_shape=[${3|4},3], strides=[3,2], ceil_mode=1>(x)"),
        case("float[1,3,2] x", "",
             "y = AveragePool<kernel_shape=[5], strides=[4], pads=[1,${0|1}], "
             "ceil_mode=1, count_include_pad=${0|1}>(x)"),
    ],
}  # fmt: skip
