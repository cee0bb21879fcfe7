"""Graphs on which flatten-if must apply."""

from tests.repair.graphs import FIXED_MATRIX, assuming, case

BRANCHES = "then_branch = a () => (float[4,6] p) { p = Relu(x) }, else_branch = b () => (float[4,6] q) { q = Neg(x) }"

CASES = [
    case(FIXED_MATRIX, "bool c = {${0|1}}", f"y = If(c) <{BRANCHES}>"),
    case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES}>"),
    case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES.replace('Relu', '${Log|Sqrt}')}>"),
    assuming("float[4,6] x, int64[4] i, bool c", "",
             f"y = If(c) <{BRANCHES.replace('Relu(x)', 'Gather(x, i)')}>"),
]  # fmt: skip
