"""Graphs on which cumsum-by-shifts must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|int64}[${2|N},4,${5|9}] x", "int64 a = {${1|-1}}",
         "y = CumSum<exclusive=${0|1}, reverse=${0|1}>(x, a)"),
]  # fmt: skip
