"""Graphs on which flip-cumsum must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|int64}[${3|N},5] x", "int64 a = {${0|1|-1}}",
         "y = CumSum<reverse=${0|1}, exclusive=${0|1}>(x, a)", "14"),
]  # fmt: skip
