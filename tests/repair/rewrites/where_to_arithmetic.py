"""Graphs on which where-to-arithmetic must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "bool[6] m, float c = {${0.5|-inf|inf|nan|-3.4e38}}",
         "g = Greater(x, c) y = Where(${m|g}, ${x, c|c, x})"),
    case("bool[N,6] m, float[N,6] x, float[6] v", "", "q = Div(x, v) y = Where(m, ${q, v|v, q})", "${9|13}"),
    case("bool[N,6] m, float[N,6] x", "float c", "s = ${Sigmoid|Exp|Log|Softmax}(x) y = Where(m, s, c)"),
    case("bool[N,6] m, int64[N,6] x, int64[6] v", "", "y = Where(m, x, v)"),
    case(MATRIX, "float c", "n = IsNaN(x) y = Where(n, c, x)"),
]  # fmt: skip
