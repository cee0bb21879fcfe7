"""Graphs on which cast-first must apply."""

from tests.repair.graphs import case

CASES = [
    case("uint8[1,4,4,3] x", "", "[site] t = Transpose<perm=[0,3,1,2]>(x) y = Cast<to=1>(t)"),
    case("uint8[1,4,4,4] x", "int64[4] r = {2,1,1,1}",
         "[site] t = ${Tile(x, r)|Expand(x, r)|DepthToSpace<blocksize=2>(x)} y = Cast<to=1>(t)"),
]  # fmt: skip
