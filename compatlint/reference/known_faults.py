"""The faults of ONNX Runtime itself. Only at these nodes is it overruled, and onnx's evaluator computes them instead.

The evaluator shares faults with the targets, so it never outvotes ONNX Runtime elsewhere. Each entry has a test that
shows the fault on the real ONNX Runtime. `int8_products` avoids one more fault without the evaluator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from compatlint.model.graph import Node


class KnownFault(NamedTuple):
    """A form of an operator that some `versions` of ONNX Runtime compute wrongly."""

    description: str
    versions: str
    affects: Callable[[Node], bool]


def _has_unequal_counted_pads(node: Node) -> bool:
    if node.op != "AveragePool" or node.opset < 19 or not node.attribute("count_include_pad"):
        return False
    pads = node.attribute("pads", [])
    return pads[: len(pads) // 2] != pads[len(pads) // 2 :] or node.attribute("auto_pad").startswith("SAME")


KNOWN_FAULTS = (KnownFault("miscounts unequal pads in AveragePool", ">=1.21,<1.25", _has_unequal_counted_pads),)


def faulty_nodes(nodes: Iterable[Node], version: Callable[[], str]) -> dict[Node, KnownFault]:
    """Returns the nodes that the ONNX Runtime of this `version` would get wrong."""
    return {
        node: fault
        for node in nodes
        for fault in KNOWN_FAULTS
        if fault.affects(node) and SpecifierSet(fault.versions).contains(version(), prereleases=True)
    }
