"""Graphs on which share-constants must apply."""

from tests.repair.graphs import case

NUMBERS = ",".join(str(k % 7) for k in range(4100))

CASES = [
    case("float[N,4100] x", f"float[4100] a = {{{NUMBERS}}}, float[4100] other, float[4100] b = {{{NUMBERS}}}",
         "s = Add(x, a) t = Sub(s, other) y = Mul(t, b)", "13"),
]  # fmt: skip
