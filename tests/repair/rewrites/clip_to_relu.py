"""Graphs on which clip-to-relu must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case("float[N,6] x", "float${|[6]} c", "y = ${Greater(x, c)|Less(c, x)|Equal(x, c)}", "13"),
    case(MATRIX, "float a = {${-0.5|0|1e-9|-1e9}}, float b = {${6|1e9}}",
         "y = ${Clip(x, a, b)|Clip(x, a)|Max(x, a)|Min(x, b)|Min(x, a)}", "13"),
]  # fmt: skip
