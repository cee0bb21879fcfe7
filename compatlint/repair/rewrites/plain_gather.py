from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Gather")
def rewrite(ctx: RewriteContext) -> Operand:
    """Gathers with a flat list of indices that count from the front, then reshapes."""
    indices, axis = ctx.constant(ctx.input(1)), ctx.axis()
    require(indices.size and (indices.ndim != 1 or indices.min() < 0))
    if indices.min() < 0:
        indices = indices % ctx.size(ctx.x, axis)
    y = ctx.op("Gather", ctx.x, indices.reshape(-1), axis=axis)
    return y if indices.ndim == 1 else ctx.reshape(y, [0] * axis + ctx.dims(ctx.y)[axis:])
