"""Graphs on which scalar-by-reduction must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|int32|int64|uint8|bool}[1,1] x", "", "y = Squeeze(x)"),
]  # fmt: skip
