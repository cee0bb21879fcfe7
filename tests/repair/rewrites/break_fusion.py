"""Graphs on which break-fusion must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case("float[${1,4,7,6|N,4,7,6|N,4,H,W|2,4,6|N}] x", "",
         "a = Abs(x) [site] b = ${Mul(a, a)|Sub(x, a)|Neg(x)} y = Neg(b)"),
    case(TOKENS, "", "a = Neg(x) [site] b, c = Split<axis=1>(a) y = Neg(c)", "13", "b, y"),
]  # fmt: skip
