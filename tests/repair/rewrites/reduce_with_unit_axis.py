"""Graphs on which reduce-with-unit-axis must apply."""

from tests.repair.graphs import IMAGE, TOKENS, case

CASES = [
    case(TOKENS, "int64[1] a = {${0|1|-1}}", "y = Reduce${Sum|Mean|L2|LogSumExp}<keepdims=${0|1}>(x, a)", "18"),
    case(IMAGE, "int64[1] a = {${1|2|-1}}", "y = Reduce${Sum|Mean|L1}<keepdims=${0|1}>(x, a)", "18"),
]  # fmt: skip
