"""Graphs on which keep-dims must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "", "y = ${ReduceMax<axes=[1,-1],|ArgMax<axis=2,|ReduceLogSum<axes=[1],} keepdims=0>(x)", "13"),
]  # fmt: skip
