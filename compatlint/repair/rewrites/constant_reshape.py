from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import NotApplicableError, Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.context import Operand, RewriteContext
    from compatlint.repair.editor.graph_editor import GraphEditor


def _apply(editor: GraphEditor, node: Node) -> None:
    """For a node that computes a shape, it rewrites each Reshape that the shape reaches."""
    reached, pending = {node}, [node]
    while pending:
        for value in pending.pop().writes:
            fresh = [reader for reader in value.readers if reader not in reached and value in editor.from_shapes]
            reached.update(fresh)
            pending += fresh
    done, obstacle = 0, NotApplicableError()
    for reshape in sorted((n for n in reached if n.op == "Reshape" and editor.is_editable(n)), key=lambda n: n.order):
        try:
            editor.replace(reshape, _with_constant_target)
            done += 1
        except NotApplicableError as error:
            obstacle = error
    if not done:
        raise obstacle


def _with_constant_target(ctx: RewriteContext) -> Operand:
    require(ctx.x not in ctx.editor.static)
    target = target_for(ctx)
    require(
        not ctx.input(1).is_constant
        or ctx.attribute("allowzero")
        or ctx.constant(ctx.input(1)).tolist() != [-1 if d is None else d for d in target]
    )
    return ctx.reshape(ctx.x, target)


def target_for(ctx: RewriteContext) -> list[int | None]:
    """The shape of the output, with 0 where an open axis stays in place, and None for any other open one."""
    rank = ctx.rank(ctx.x)
    return [
        0 if dim is None and k < rank and ctx.editor.plan.same_size(ctx.x, k, ctx.y, k) else dim
        for k, dim in enumerate(ctx.dims(ctx.y))
    ]


def _suits(node: Node | None, static: set[Value]) -> bool:
    return node is not None and (node.op == "Reshape" or static.issuperset(node.writes))


rewrite = Rewrite("Writes a computed Reshape target as a constant, with 0 and -1 for the open sizes.", _apply, _suits)
