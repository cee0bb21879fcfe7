"""Graphs on which output-from-input must apply."""

from tests.repair.graphs import case

CASES = [
    case("${float|bool}[2,3] x", "${float|int64|uint8|bool}${[2,3]|[3]|[1]} c", "y = Identity(c)"),
]  # fmt: skip
