"""Graphs on which cast-first must apply."""

from tests.repair.graphs import case

CASES = [
    case("uint8[1,4,4,3] x", "", "[site] t = Transpose<perm=[0,3,1,2]>(x) y = Cast<to=1>(t)"),
]  # fmt: skip
