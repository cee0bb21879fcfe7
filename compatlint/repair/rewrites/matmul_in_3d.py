from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import product, replaces, require
from compatlint.repair.rewrites.full_broadcast import repeated


def _preconditions(ctx: NodeFacts) -> None:
    require(min(map(ctx.rank, ctx.node.reads)) > 1)
    batch = ctx.dims(ctx.y)[:-2]
    require(batch and (len(batch) > 1 or any(ctx.dims(value)[:-2] != batch for value in ctx.node.reads)))
    for value in ctx.node.reads:
        ctx.require_known_broadcast(value, -2)
        ctx.require_static(value, -2, -1)
    ctx.require_reshapable(ctx.dims(ctx.y))


@replaces("MatMul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Gives both operands one batch axis of the same size.

        Before: MatMul(a[B, H, M, K], b[H, K, N])
        After:  Reshape(MatMul(a[B * H, M, K], repeat(b)[B * H, K, N]))

    Preconditions:
    - Neither operand is a vector. They have several batch axes, or different ones.
    - M, K and N are static, it is known which axes broadcast, and the result has at most one dynamic dimension.
    """
    batch = ctx.dims(ctx.y)[:-2]

    def stacked(value: Value) -> Operand:
        matrix = ctx.sizes(value, -2)
        if ctx.facts.is_fixed(value):
            return np.broadcast_to(ctx.constant(value), ctx.sizes(ctx.y, 0, -2) + matrix).reshape(-1, *matrix)
        return ctx.reshape(repeated(ctx, value, batch), [product(batch), *matrix])

    return ctx.reshape(ctx.op("MatMul", *map(stacked, ctx.node.reads)), ctx.dims(ctx.y))
