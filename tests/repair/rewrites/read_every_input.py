"""Graphs on which read-every-input must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|int64|uint8|bool}${[2,3]|[3]} x, float[4] u, int64[2,2] v", "", "y = Identity(x)"),
]  # fmt: skip
