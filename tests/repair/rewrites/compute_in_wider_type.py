"""Graphs on which compute-in-wider-type must apply."""

from tests.repair.graphs import case

CASES = [
    case("${int8|uint8|int16|uint32}[4,6] x", "", "y = Abs(x)", "14"),
    case("${int8|uint8}[4,6] x", "", "y = ${ArgMax|ReduceMin}(x)", "14"),
    case("${int8|uint8}[4,6] x", "", "r = Transpose(x) t = Transpose(r) y = ${Add|Mul|Max|Less}(x, t)", "14"),
    case("bool[4,6] x, uint8[6] a, uint8[4,1] b", "", "y = Where(x, a, b)", "16"),
]  # fmt: skip
