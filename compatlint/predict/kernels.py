"""Looks a node up in a runtime's table of the types for which an operator has no kernel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import dtype_name
from compatlint.predict.schema import MissingKernel
from compatlint.predict.watched_version import WatchedVersion


def missing_type(node: Node, shapes: Shapes, table: Sequence[MissingKernel], version: WatchedVersion) -> str:
    """Returns the first of the node's types that has no kernel; empty if all have one, or are unknown."""
    if not node.schema:
        return ""
    since = node.schema.since_version
    rows = [row for row in table if row.opsets[0] <= since <= row.opsets[1] and version.is_in_any(row.versions)]
    bound = _bound_types(node, shapes) if rows else ()
    return next((dtype for name, dtype in bound for row in rows if row.of == name and dtype in row.types.split()), "")


def _bound_types(node: Node, shapes: Shapes) -> Iterator[tuple[str, str]]:
    """Each type parameter of the operator, such as `T`, with the type that this node gives it."""
    assert node.schema
    for formals, values in ((node.schema.inputs, node.inputs), (node.schema.outputs, node.outputs)):
        for formal, value in zip(formals, values, strict=False):
            if value and (known := shapes.type(value)).kind == "tensor":
                yield formal.type_str, dtype_name(known.dtype)
