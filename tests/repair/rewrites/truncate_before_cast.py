"""Graphs on which truncate-before-cast must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "float c = {3}", "m = Mul(x, c) y = Cast<to=${6|7}>(m)"),
    case(MATRIX, "", "y = Cast<to=9>(x)"),
    case("${int8|int64}[4,6] x", "", "y = Cast<to=9>(x)"),
]  # fmt: skip
