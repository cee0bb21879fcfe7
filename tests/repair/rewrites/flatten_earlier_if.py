"""Graphs on which flatten-earlier-if must apply."""

from tests.repair.graphs import case

BRANCHES = "then_branch = t () => (float[N,6] p) { p = Neg(x) }, else_branch = e () => (float[N,6] q) { q = Relu(x) }"

CASES = [
    case("float[N,6] x, bool c", "float k = {2}", f"v = If<{BRANCHES}>(c) y = Mul(v, k)"),
]  # fmt: skip
