"""Graphs on which resize-to-scales must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "int64[4] m = {1,1,2,${1|3}}",
         's = Shape(x) t = Mul(s, m) y = Resize<mode="linear">(x, , , t)', "13"),
]  # fmt: skip
