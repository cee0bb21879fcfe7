from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import product, replaces, require
from compatlint.repair.rewrites.full_broadcast import repeated

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("MatMul")
def rewrite(ctx: RewriteContext) -> Operand:
    """Gives both operands one batch axis of the same size."""
    require(min(map(ctx.rank, ctx.node.reads)) > 1)
    batch = ctx.dims(ctx.y)[:-2]
    require(batch and (len(batch) > 1 or any(ctx.dims(value)[:-2] != batch for value in ctx.node.reads)))

    def stacked(value: Value) -> Operand:
        ctx.require_known_broadcast(value, -2)
        matrix = ctx.sizes(value, -2)
        if ctx.editor.is_fixed(value):
            return np.broadcast_to(ctx.constant(value), ctx.sizes(ctx.y, 0, -2) + matrix).reshape(-1, *matrix)
        return ctx.reshape(repeated(ctx, value, batch), [product(batch), *matrix])

    return ctx.reshape(ctx.op("MatMul", *map(stacked, ctx.node.reads)), ctx.dims(ctx.y))
