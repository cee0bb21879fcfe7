"""Graphs on which transpose-in-3d must apply."""

from tests.repair.graphs import IMAGE, case

LAST = "t = Transpose<perm=[0,2,3,1]>(x)"

CASES = [
    case(IMAGE, "", f"{LAST} y = Softmax<axis=3>(t)"),
    case(IMAGE, "", f"{LAST} [site] r = Relu(t) s = Add(r, t) y = Transpose<perm=[0,3,1,2]>(s)"),
]  # fmt: skip
