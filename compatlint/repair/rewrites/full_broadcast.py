from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_ELEMENTS = 1 << 24


@replaces("Add Sub Mul Div Pow Min Max Greater Less Equal Where")
def rewrite(ctx: RewriteContext) -> Any:
    """Repeats each operand up to the shape of the result, so that nothing is left to broadcast."""
    dims = ctx.dims(ctx.y)
    require(any(ctx.dims(value) != dims for value in ctx.node.reads))
    require(math.prod(dim or 1 for dim in dims) <= _MAX_ELEMENTS, "the repeated operand would be too large")

    def full(value: Value) -> Operand:
        if ctx.editor.is_fixed(value):
            return np.broadcast_to(ctx.constant(value), [dim or 1 for dim in dims])
        return repeated(ctx, value, dims)

    return list(ctx.again(*map(full, ctx.node.reads)))


def repeated(ctx: RewriteContext, value: Value, leading: list[int | None]) -> Operand:
    """At the rank of the result, with its first axes broadcast to `leading`."""
    own = [1] * (ctx.rank(ctx.y) - ctx.rank(value)) + ctx.dims(value)
    y: Operand = value if len(own) == ctx.rank(value) else ctx.reshape(value, own)
    for axis, want in enumerate(leading):
        if own[axis] == 1 and want != 1:
            y = ctx.concat([y] * ctx.size(ctx.y, axis), axis)
    return y
