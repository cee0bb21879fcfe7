from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    source, wanted = ctx.dtype(ctx.x), ctx.dtype(ctx.y)
    require((source.kind == "f" and wanted.kind in "biu") or (source.kind in "iu" and wanted.kind == "b"))


@replaces("Cast", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Rounds towards zero, or compares with zero, before a Cast that the runtime would skip.

        Before: Cast(x, int)
        After:  Cast(Floor(Relu(x)) - Floor(Relu(-x)), int)

        Before: Cast(x, bool)
        After:  Abs(x) > 0

    Preconditions:
    - The node casts a float to an integer or a boolean, or an integer to a boolean.
    """
    source, wanted = ctx.dtype(ctx.x), ctx.dtype(ctx.y)
    if source.kind != "f":
        return ctx.op("Greater", ctx.op("Abs", ctx.cast(ctx.x, np.float32)), np.zeros((), np.float32))
    if wanted.kind == "b":
        size = ctx.op("Abs", ctx.x)
        if not ctx.bounds(ctx.x).nan:
            return ctx.op("Greater", size, np.zeros((), source))
        # NaN counts as true and fails every comparison, so the question has to be whether the value is zero.
        is_zero = ctx.equals(size, ctx.op("Neg", size), source)
        return ctx.op("Greater", ctx.op("Add", ctx.op("Neg", is_zero), np.ones((), source)), is_zero)
    return ctx.cast(truncated(ctx, ctx.x, may_be_negative=ctx.bounds(ctx.x).low < 0), wanted)


def truncated(ctx: RewriteContext, x: Operand, *, may_be_negative: bool = True) -> Operand:
    """Rounds floats towards zero."""
    if not may_be_negative:
        return ctx.op("Floor", x)
    above, below = (ctx.op("Floor", ctx.op("Relu", side)) for side in (x, ctx.op("Neg", x)))
    return ctx.op("Floor", ctx.op("Sub", above, below))  # changes nothing, but shows a rule that the value is whole
