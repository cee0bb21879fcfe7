"""Graphs on which flatten-if must apply."""

from tests.repair.graphs import FIXED_MATRIX, assuming, case

BRANCHES = "then_branch = a () => (float[4,6] p) { p = Relu(x) }, else_branch = b () => (float[4,6] q) { q = Neg(x) }"
GUARDED = """then_branch = a () => (float[1,6] p) { i = ArgMax<axis=0>(x) p = Cast<to=1>(i) },
    else_branch = b () => (float[1,6] q) { q = Constant<value = float[1,6] {1,2,3,4,5,6}>() }"""

CASES = [
    case(FIXED_MATRIX, "bool c = {${0|1}}", f"y = If(c) <{BRANCHES}>"),
    case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES}>"),
    case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES.replace('Relu', '${Log|Sqrt}')}>"),
    case("float[N,6] x, bool c", "", f"y = If(c) <{BRANCHES.replace('[4,6]', '[N,6]')}>"),
    case("float[4,6] x, float[4,6] v, bool c", "", f"y = If(c) <{BRANCHES.replace('Relu(x)', 'Add(x, v)')}>"),
    case("float[4,6] x, bool c", "", f"y = If(c) <{GUARDED}>", "13"),
    assuming("float[4,6] x, int64[4] i, bool c", "",
             f"y = If(c) <{BRANCHES.replace('Relu(x)', 'Gather(x, i)')}>"),
]  # fmt: skip
