"""Graphs on which drop-no-op must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float[6] z = {0,0,0,0,0,0}, float u = {1}",
         "[site] t = ${Add(z, x)|Sub(x, z)|Mul(u, x)|Div(x, u)} y = Neg(t)", "13"),
    case(MATRIX, "bool[6] m = {1,1,1,1,1,1}, float z = {0}, float i = {-inf}",
         "b = Where(m, z, i) [site] t = Add(x, b) y = Neg(t)", "13"),
    case(MATRIX, "float[6,6] w, float z = {0}",
         "s = MatMul(x, w) p = Softmax(s) ${[site] n = IsNaN(p) t|n = IsNaN(p) [site] t} = Where(n, z, p) y = Neg(t)",
         "13"),
]  # fmt: skip
