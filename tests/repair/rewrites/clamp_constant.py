"""Graphs on which clamp-constant must apply."""

from tests.repair.graphs import case

CASES = [
    case("float[4,6] x, bool[4,6] m", "float[${1|6}] w, float c = {${-1e5|-3e38}}",
         "s = Add(x, w) [site] z = Where(m, c, s) y = Sigmoid(z)"),
]  # fmt: skip
