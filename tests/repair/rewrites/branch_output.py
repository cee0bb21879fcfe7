"""Graphs on which branch-output must apply."""

from tests.repair.graphs import IMAGE, case

CASES = [
    case(IMAGE, "float[4] k, float[4,1,1] c",
         "[site] n = ${BatchNormalization(x, k, k, k, k)|Mul(x, c)|Identity(x)} y = ${Neg(n)|Add(n, x)}", "13",
         "n, y"),
]  # fmt: skip
