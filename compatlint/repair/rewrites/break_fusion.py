from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.edit import Edit, Operand


def _fenced(edit: Edit) -> list[Operand]:
    """Both sides are fenced, so it does not matter where in the pattern the node stands.

    Left alone: constants and shapes, which importers need to see as they are, and the model's inputs.
    """
    fenced = {value: _barrier(edit, value, value) for value in edit.node.reads if _is_computed(edit, value)}
    inputs = [value and fenced.get(value, value) for value in edit.node.inputs]
    results = zip(edit.node.outputs, edit.add(edit.node.proto, inputs, len(edit.node.outputs)), strict=True)
    outputs = [_barrier(edit, new, old) if old and old.readers else new for old, new in results]
    require(len(edit.new_nodes) > 1, "no other node is next to it")
    return outputs


def _is_computed(edit: Edit, value: Value) -> bool:
    return value.producer is not None and value not in edit.draft.static


def _barrier(edit: Edit, x: Operand, like: Value) -> Operand:
    """Identity hides a pattern from a matcher, but a convolution absorbs it and fuses with what follows.

    So an image gets a Reshape, unless its height or width is open: importers fail on that.
    """
    rank = len(edit.draft.plan.first.type(like).shape or ())
    is_image = rank == 4 and edit.opset >= 5 and None not in edit.dims(like)[1:]
    return edit.reshape(x, [0, 0, 0, 0]) if is_image else edit.op("Identity", x)


def _suits(node: Node | None, static: set[Value]) -> bool:
    return node is not None and not node.bodies and not static.issuperset(node.writes)


rewrite = Rewrite(
    "Puts nodes that change nothing around a node, so that the importer does not fuse it with its neighbours.",
    lambda draft, node: draft.replace(node, _fenced),
    _suits,
)
