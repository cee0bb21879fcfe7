from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.inlining import copy_body
from compatlint.repair.rewrite import NeedsSizesError, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.edit import Edit, Operand


_RESHAPES = ("Identity", "Squeeze", "Unsqueeze", "Reshape", "Flatten")
# The inputs whose values an operator may refuse: indices, sizes and counts.
_CHECKED_INPUTS = {
    **dict.fromkeys(("GatherElements", "GatherND", "ScatterElements", "ScatterND", "OneHot", "TopK"), slice(1, 2)),
    **dict.fromkeys(("Reshape", "Expand", "Tile", "Slice", "Split", "Pad", "Resize"), slice(1, None)),
    **dict.fromkeys(("Range", "ConstantOfShape", "NonZero", "Compress", "NonMaxSuppression"), slice(None)),
}
_NONE = slice(0)


@replaces("If")
def rewrite(edit: Edit) -> list[Operand]:
    """Keeps the branch that a fixed condition takes, or computes both and selects with Where."""
    branches = [edit.node.bodies[name] for name in ("then_branch", "else_branch")]
    if edit.draft.is_fixed(edit.x):
        return copy_body(edit, branches[0 if edit.constant(edit.x).item() else 1], [])
    if source := _merely_reshaped(edit):
        return [source]
    if edit.x in edit.draft.from_shapes:
        raise NeedsSizesError  # a branch may be unable to run at the sizes for which it is not taken
    outputs = zip(*(branch.outputs for branch in branches), strict=True)
    require(all(edit.same_shape(a, b) for a, b in outputs), "its branches give different shapes")
    for node in (node for branch in branches for node in branch.nodes if _can_fail(edit, node)):
        edit.assume(f"the {node.op} in a branch can run even when that branch is not taken")
    pairs = zip(branches[0].outputs, *(copy_body(edit, branch, []) for branch in branches), strict=True)
    return [edit.op("Where", edit.reshape(edit.x, [1] * edit.rank(like)), a, b) for like, a, b in pairs]


def _can_fail(edit: Edit, node: Node) -> bool:
    """Whether values can make the node stop with an error, which the If may be there to prevent."""
    if node.op in ("Div", "Mod"):
        return edit.dtype(node.reads[1]).kind != "f" and edit.bounds(node.reads[1]).holds_zero
    if node.op == "Gather":
        size, indices = edit.dims(node.reads[0])[node.attribute("axis")] or 1, edit.bounds(node.reads[1])
        return indices.low < -size or indices.high >= size
    return any(value and value not in edit.draft.static for value in node.inputs[_CHECKED_INPUTS.get(node.op, _NONE)])


def _merely_reshaped(edit: Edit) -> Value | None:
    """The tensor that both branches only reshape, if all that follows is a Reshape that ignores its input's shape."""
    sources = set()
    for output in (value for branch in edit.node.bodies.values() for value in branch.outputs):
        value = output
        while value.producer and value.producer.graph.owner is edit.node and value.producer.op in _RESHAPES:
            value = value.producer.reads[0]
        sources.add(value)
    if len(sources) != 1 or len(edit.node.outputs) != 1 or edit.y.is_output:
        return None
    for reader in edit.y.readers:
        target = edit.draft.contents(reader.reads[1]) if reader.op == "Reshape" else None
        if target is None or 0 in target:
            return None
    return sources.pop()
