"""Graphs on which reverse-by-gather must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[5,N,2] x", "int64 steps = {${5|3}}, int64[1] at = {1}",
         "s = Shape(x) b = Gather(s, at) n = Expand(steps, b) y = ReverseSequence(x, n)"),
    case("float[2,4] x", "int64[2] n = {4,4}", "y = ReverseSequence<batch_axis=0, time_axis=1>(x, n)"),
]  # fmt: skip
