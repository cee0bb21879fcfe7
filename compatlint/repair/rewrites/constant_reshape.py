from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import NotApplicableError, Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.draft import Draft
    from compatlint.repair.edit import Edit, Operand


def _apply(draft: Draft, node: Node) -> None:
    """For a node that computes a shape, it rewrites each Reshape that the shape reaches."""
    reached, pending = {node}, [node]
    while pending:
        for value in pending.pop().writes:
            fresh = [reader for reader in value.readers if reader not in reached and value in draft.from_shapes]
            reached.update(fresh)
            pending += fresh
    done, obstacle = 0, NotApplicableError()
    for reshape in sorted((n for n in reached if n.op == "Reshape" and draft.is_editable(n)), key=lambda n: n.order):
        try:
            draft.replace(reshape, _with_constant_target)
            done += 1
        except NotApplicableError as error:
            obstacle = error
    if not done:
        raise obstacle


def _with_constant_target(edit: Edit) -> Operand:
    require(edit.x not in edit.draft.static)
    target = target_for(edit)
    require(
        not edit.input(1).is_constant
        or edit.attribute("allowzero")
        or edit.constant(edit.input(1)).tolist() != [-1 if d is None else d for d in target]
    )
    return edit.reshape(edit.x, target)


def target_for(edit: Edit) -> list[int | None]:
    """The shape of the output, with 0 where an open axis stays in place, and None for any other open one."""
    rank = edit.rank(edit.x)
    return [
        0 if dim is None and k < rank and edit.draft.plan.same_size(edit.x, k, edit.y, k) else dim
        for k, dim in enumerate(edit.dims(edit.y))
    ]


def _suits(node: Node | None, static: set[Value]) -> bool:
    return node is not None and (node.op == "Reshape" or static.issuperset(node.writes))


rewrite = Rewrite("Writes a computed Reshape target as a constant, with 0 and -1 for the open sizes.", _apply, _suits)
