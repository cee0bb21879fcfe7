"""Graphs on which dequantize must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int8[6,5] w, float t = {0.1}",
         "[site] q, s, z = DynamicQuantizeLinear(x) p = MatMulInteger(q, w, z) "
         "f = Cast<to=1>(p) m = Mul(s, t) y = Mul(f, m)", "13"),
]  # fmt: skip
