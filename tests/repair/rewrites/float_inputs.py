"""Graphs on which float-inputs must apply."""

from tests.repair.graphs import case

CASES = [
    case("${int64|uint8|bool}[4,6] x", "", "i = Identity(x) y = Cast<to=1>(${x|i})"),
]  # fmt: skip
