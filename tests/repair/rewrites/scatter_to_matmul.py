"""Graphs on which scatter-to-matmul must apply."""

from tests.repair.graphs import SCATTERS, assuming

CASES = [
    *[assuming(*scatter) for scatter in SCATTERS],
]  # fmt: skip
