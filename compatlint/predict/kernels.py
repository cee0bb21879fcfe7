"""Looks a node up in a runtime's table of the types for which an operator has no kernel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from packaging.version import Version

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import dtype_name
from compatlint.predict.schema import Gap, covers


def missing_type(node: Node, shapes: Shapes, gaps: Sequence[Gap], version: Version) -> str:
    """The first of the node's types that has no kernel; empty if all have one, or are unknown."""
    if not node.schema:
        return ""
    since = node.schema.since_version
    gaps = [gap for gap in gaps if gap.opsets[0] <= since <= gap.opsets[1] and covers(gap.versions, version)]
    bound = _bound_types(node, shapes) if gaps else ()
    return next((dtype for name, dtype in bound for gap in gaps if gap.of == name and dtype in gap.types.split()), "")


def _bound_types(node: Node, shapes: Shapes) -> Iterator[tuple[str, str]]:
    """Each type parameter of the operator, such as `T`, with the type that this node gives it."""
    assert node.schema
    for formals, values in ((node.schema.inputs, node.inputs), (node.schema.outputs, node.outputs)):
        for formal, value in zip(formals, values, strict=False):
            if value and (known := shapes.type(value)).kind == "tensor":
                yield formal.type_str, dtype_name(known.dtype)
