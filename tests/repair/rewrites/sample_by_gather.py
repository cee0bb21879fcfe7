"""Graphs on which sample-by-gather must apply."""

from tests.repair.graphs import SAMPLED, case

CASES = [
    *[case(f"float[{n},2,4,5] x, float[{n},6,3,2] g", "", SAMPLED, "16") for n in (1, 2)],
]  # fmt: skip
