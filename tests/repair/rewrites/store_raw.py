"""Graphs on which store-raw must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[2] x", "", "c = Constant<value=${bool|int8|uint8|float16}[2] {1,0}>() f = Cast<to=1>(c) y = Add(x, f)"),
]  # fmt: skip
