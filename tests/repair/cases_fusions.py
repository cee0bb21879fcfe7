"""Cases for the rewrites that keep nodes apart, in the form of cases.py."""

from tests.repair.cases import IMAGE, TOKENS, case

CASES = {
    "break-fusion": [
        case("float[${1,4,7,6|N,4,7,6|N,4,H,W|2,4,6|N}] x", "",
             "a = Abs(x) [site] b = ${Mul(a, a)|Sub(x, a)|Neg(x)} y = Neg(b)"),
        case(TOKENS, "", "a = Neg(x) [site] b, c = Split<axis=1>(a) y = Neg(c)", "13", "b, y"),
    ],
    "branch-output": [
        case(IMAGE, "float[4] k, float[4,1,1] c",
             "[site] n = ${BatchNormalization(x, k, k, k, k)|Mul(x, c)|Identity(x)} y = ${Neg(n)|Add(n, x)}", "13",
             "n, y"),
    ],
}  # fmt: skip
