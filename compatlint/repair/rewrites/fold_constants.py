from __future__ import annotations

import math

from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, changes_nodes, require

_MAX_ELEMENTS = 1 << 26


def _sources(facts: ModelFacts, node: Node) -> list[Node]:
    """The nodes whose results would become constants."""
    if facts.static.issuperset(node.writes):
        return _last_fixed(facts, node)
    return [v.producer for v in node.reads if v.producer and v in facts.static and not v.is_constant]


def _refusal(facts: ModelFacts, node: Node) -> NotApplicableError:
    return NotApplicableError() if facts.from_shapes.isdisjoint(node.reads + node.writes) else NeedsSizesError()


def _is_storable(facts: ModelFacts, value: Value) -> bool:
    known = facts.plan.first.type(value)
    return math.prod(known.sizes or ()) <= _MAX_ELEMENTS and known.dtype != TensorProto.STRING


def _last_fixed(facts: ModelFacts, start: Node) -> list[Node]:
    """Follows the node's results for as long as they stay fixed, so that no odd intermediate becomes a constant."""

    def is_fixed(node: Node) -> bool:
        return node.op != "DequantizeLinear" and all(map(facts.is_fixed, node.writes))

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


def _suits(node: Node, static: set[Value]) -> bool:
    return any(v in static and (not v.is_constant or v in node.writes) for v in node.reads + node.writes)


def _preconditions(ctx: NodeFacts) -> None:
    is_size_an_output = ctx.node.op in operators.READS_ONLY_SHAPE and ctx.y.is_output
    require(not is_size_an_output, "it would leave an output that follows from no input")
    for source in _sources(ctx.facts, ctx.node):
        if all(ctx.facts.is_fixed(value) and _is_storable(ctx.facts, value) for value in source.writes):
            return
    raise _refusal(ctx.facts, ctx.node)


@changes_nodes(_suits, requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Stores the values that follow from constants and fixed sizes.

        Before: Op(constant, Shape(x))
        After:  constant

    Preconditions:
    - The node or one of its inputs has the same value for every input of the model.
    - That value is no string, and has at most 2^26 elements.
    - The node is no Shape or Size whose result is an output of the model.
    """
    folded = 0
    for source in dict.fromkeys(_sources(editor, node)):
        arrays = [editor.contents(value) if value and _is_storable(editor, value) else None for value in source.outputs]
        if not editor.is_editable(source):
            folded += source in editor.gone  # for another finding, earlier in this round
        elif all(array is not None for value, array in zip(source.outputs, arrays, strict=True) if value):
            editor.replace(source, lambda _, arrays=arrays: arrays)  # type: ignore[misc]
            folded += 1
    if not folded:
        raise _refusal(editor, node)
