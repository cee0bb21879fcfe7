"""Graphs on which pad-to-gather must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64[4] p = {0,${1|3},0,2}", 'y = Pad<mode="${reflect|edge|wrap}">(x, p)', "19"),
    case(MATRIX, "int64[4] p = {0,${-1|2},0,-2}", 'y = Pad<mode="${reflect|edge}">(x, p)', "19"),
]  # fmt: skip
