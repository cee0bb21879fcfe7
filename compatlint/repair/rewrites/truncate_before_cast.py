from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Cast")
def rewrite(ctx: RewriteContext) -> Operand:
    """Rounds towards zero, or compares with zero, before a Cast that the runtime would skip."""
    source, wanted = ctx.dtype(ctx.x), ctx.dtype(ctx.y)
    require(source.kind == "f" and wanted.kind in "biu")
    if wanted.kind == "b":
        size = ctx.op("Abs", ctx.x)
        if not ctx.bounds(ctx.x).nan:
            return ctx.op("Greater", size, np.zeros((), source))
        # NaN counts as true and fails every comparison, so the question has to be whether the value is zero.
        is_zero = ctx.equals(size, ctx.op("Neg", size), source)
        return ctx.op("Greater", ctx.op("Add", ctx.op("Neg", is_zero), np.ones((), source)), is_zero)
    return ctx.cast(truncated(ctx, ctx.x, may_be_negative=ctx.bounds(ctx.x).low < 0), wanted)


def truncated(ctx: RewriteContext, x: Operand, *, may_be_negative: bool = True) -> Operand:
    if not may_be_negative:
        return ctx.op("Floor", x)
    above, below = (ctx.op("Floor", ctx.op("Relu", side)) for side in (x, ctx.op("Neg", x)))
    return ctx.op("Floor", ctx.op("Sub", above, below))  # changes nothing, but shows a rule that the value is whole
