"""Graphs on which resize-to-gather must apply."""

from tests.repair.graphs import IMAGE, RESIZED, SCALES, case

CASES = [
    case(IMAGE, SCALES, RESIZED, "13"),
]  # fmt: skip
