"""Graphs on which cumsum-on-last-axis must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[${N|N,6|2,N,3}] x", "int64 a = {${0|-1}}",
         "y = CumSum<exclusive=${0|1}, reverse=${0|1}>(x, a)"),
]  # fmt: skip
