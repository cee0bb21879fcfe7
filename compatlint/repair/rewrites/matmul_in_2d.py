from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("MatMul")
def rewrite(ctx: RewriteContext) -> Operand:
    """Folds the batch into the rows, where the second operand is one matrix or a vector."""
    a, b = ctx.x, ctx.input(1)
    require(set(ctx.dims(b)[:-2]) <= {1} and (ctx.rank(a), ctx.rank(b)) != (2, 2))
    inner = ctx.size(a, -1)
    matrix = ctx.constant(b).reshape(inner, -1) if ctx.editor.is_fixed(b) else ctx.reshape(b, [inner, None])
    return ctx.reshape(ctx.op("MatMul", ctx.reshape(a, [None, inner]), matrix), ctx.dims(ctx.y))
