"""Graphs on which mod-by-floor must apply."""

from tests.repair.graphs import MATRIX, case
from tests.repair.harness import Assuming

CASES = [
    case(MATRIX, "float c = {${1|2|16}}", "y = Mod<fmod=1>(x, c)"),
    case(MATRIX, "float c = {${0.1|0.5|0.7|3}}, float k = {${0.01|5|900}}",
         "t = ${Tanh|Sigmoid}(x) m = Mul(t, k) y = Mod<fmod=1>(m, c)"),
    case("float[${3|N},500] x", "int64 c = {${1|7|80}}, int64 k = {${1|-1|8000|-8000}}",
         "i = ArgMax<axis=1>(x) m = Mul(i, k) y = Mod<fmod=${0|1}>(m, c)"),
    Assuming(*case("int64[4,6] x", "int64 c = {3}", "y = Mod(x, c)")),
    Assuming(*case(MATRIX, "float c = {0.7}", "y = Mod<fmod=1>(x, c)")),
    case("int16[4,6] x", "int16[1] c = {${3|41}}", "y = Mod<fmod=${0|1}>(x, c)"),
]  # fmt: skip
