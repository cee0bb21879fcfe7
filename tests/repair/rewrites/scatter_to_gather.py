"""Graphs on which scatter-to-gather must apply."""

from tests.repair.graphs import SCATTERS, case

CASES = [
    *[case(*scatter) for scatter in SCATTERS],
]  # fmt: skip
