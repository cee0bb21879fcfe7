"""Graphs on which lookup-by-matmul must apply."""

from tests.repair.graphs import case

CASES = [
    *[
        case("int64[${2,5|N,5|7}] x", f"float[{rows},${{3|2,3}}] table, int64 n = {{{2 * rows}}}, int64 k = {{{rows}}}",
             "m = Mod(x, n) i = Sub(m, k) y = Gather(table, i)")
        for rows in (1, 7, 300)
    ],
]  # fmt: skip
