from __future__ import annotations

import math
from typing import Any

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NeedsSizesError, replaces, require

_MAX_ELEMENTS = 1 << 24


def _preconditions(ctx: NodeFacts) -> None:
    dims = ctx.dims(ctx.y)
    require(any(ctx.dims(value) != dims for value in ctx.node.reads))
    require(math.prod(dim or 1 for dim in dims) <= _MAX_ELEMENTS, "the repeated operand would be too large")
    for value in ctx.node.reads:
        if not ctx.facts.is_fixed(value):
            _require_static_repeats(ctx, value, dims)


@replaces(
    "Add Sub Mul Div Pow Min Max Greater Less Equal Where", cheaper="broadcast-by-channel", requires=_preconditions
)
def rewrite(ctx: RewriteContext) -> Any:
    """Repeats each operand up to the shape of the result, so that nothing is left to broadcast.

        Before: Op(a[N, C], b[C])
        After:  Op(a[N, C], repeat(b)[N, C])

    Preconditions:
    - An operand has another shape than the result, which has at most 2^24 elements.
    - A computed operand is repeated only along static axes.
    """
    dims = ctx.dims(ctx.y)

    def full(value: Value) -> Operand:
        if ctx.facts.is_fixed(value):
            return np.broadcast_to(ctx.constant(value), [dim or 1 for dim in dims])
        return repeated(ctx, value, dims)

    return list(ctx.again(*map(full, ctx.node.reads)))


def repeated(ctx: RewriteContext, value: Value, leading: list[int | None]) -> Operand:
    """Brings the value to the rank of the result, with its first axes broadcast to `leading`."""
    own = [1] * (ctx.rank(ctx.y) - ctx.rank(value)) + ctx.dims(value)
    y: Operand = value if len(own) == ctx.rank(value) else ctx.reshape(value, own)
    for axis, want in enumerate(leading):
        if own[axis] == 1 and want != 1:
            y = ctx.concat([y] * ctx.size(ctx.y, axis), axis)
    return y


def _require_static_repeats(ctx: NodeFacts, value: Value, dims: list[int | None]) -> None:
    own = [1] * (len(dims) - ctx.rank(value)) + ctx.dims(value)
    if any(have == 1 and want is None for have, want in zip(own, dims, strict=True)):
        raise NeedsSizesError
