from __future__ import annotations

import math
from typing import TYPE_CHECKING

from onnx import TensorProto

from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, Rewrite

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.graph_editor import GraphEditor


_MAX_ELEMENTS = 1 << 26


def _apply(editor: GraphEditor, node: Node) -> None:
    if editor.static.issuperset(node.writes):
        sources = _last_fixed(editor, node)
    else:
        sources = [
            value.producer
            for value in node.reads
            if value.producer and value in editor.static and not value.is_constant
        ]
    folded = 0
    for source in dict.fromkeys(sources):
        arrays = [editor.contents(value) if value and _is_storable(editor, value) else None for value in source.outputs]
        if not editor.is_editable(source):
            folded += source in editor.gone  # for another finding, earlier in this round
        elif all(array is not None for value, array in zip(source.outputs, arrays, strict=True) if value):
            editor.replace(source, lambda _, arrays=arrays: arrays)  # type: ignore[misc]
            folded += 1
    if not folded:
        raise NeedsSizesError if not editor.from_shapes.isdisjoint(node.reads + node.writes) else NotApplicableError


def _is_storable(editor: GraphEditor, value: Value) -> bool:
    known = editor.plan.first.type(value)
    return math.prod(known.sizes or ()) <= _MAX_ELEMENTS and known.dtype != TensorProto.STRING


def _last_fixed(editor: GraphEditor, start: Node) -> list[Node]:
    """Follows the node's results for as long as they stay fixed, so that no odd intermediate becomes a constant."""

    def is_fixed(node: Node) -> bool:
        return node.op != "DequantizeLinear" and all(map(editor.is_fixed, node.writes))

    seen, pending, last = {start}, [start], []
    while pending:
        node = pending.pop()
        readers = [reader for value in node.writes for reader in value.readers]
        onward = [reader for reader in readers if is_fixed(reader)]
        if len(onward) < len(readers) or not readers or any(value.is_output for value in node.writes):
            last.append(node)
        pending += [reader for reader in dict.fromkeys(onward) if reader not in seen]
        seen.update(onward)
    return sorted(last, key=lambda node: -node.order)


def _suits(node: Node | None, static: set[Value]) -> bool:
    return node is not None and any(
        v in static and (not v.is_constant or v in node.writes) for v in node.reads + node.writes
    )


rewrite = Rewrite("Stores the values that follow from constants and fixed sizes.", _apply, _suits)
