from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.inlining import copy_body
from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, replaces

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


_RESHAPES = ("Identity", "Squeeze", "Unsqueeze", "Reshape", "Flatten")


@replaces("If")
def rewrite(edit: Edit) -> list[Operand]:
    """Keeps the branch that a fixed condition takes, or computes both and selects with Where."""
    branches = [edit.node.bodies[name] for name in ("then_branch", "else_branch")]
    if edit.draft.is_fixed(edit.x):
        return copy_body(edit, branches[0 if edit.constant(edit.x).item() else 1], [])
    if source := _merely_reshaped(edit):
        return [source]
    if any(edit.dims(a) != edit.dims(b) for a, b in zip(*(branch.outputs for branch in branches), strict=True)):
        raise NeedsSizesError if edit.x in edit.draft.from_shapes else NotApplicableError
    pairs = zip(branches[0].outputs, *(copy_body(edit, branch, []) for branch in branches), strict=True)
    return [edit.op("Where", edit.reshape(edit.x, [1] * edit.rank(like)), a, b) for like, a, b in pairs]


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
