from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_LEVELS, _HALF, _STEP = (np.array(each, np.float32) for each in (256, 128, 1 / 256))


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x) in (np.int8, np.uint8), "its operands are not 8-bit integers")


@replaces("Add Sub Mul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Computes on 8-bit integers as floats, and wraps the result around with Floor.

        Before: Op(a, b)
        After:  Cast(y - Floor((y - lowest) / 256) * 256), with y = Op(Cast(a, float), Cast(b, float))

    Preconditions:
    - The operands are int8 or uint8, so that float32 holds every result exactly.
    """
    dtype = ctx.dtype(ctx.x)
    y = ctx.op(ctx.node.op, *(ctx.cast(value, np.float32) for value in ctx.node.reads))
    above_lowest = ctx.op("Add", y, _HALF) if dtype == np.int8 else y
    turns = ctx.op("Floor", ctx.op("Mul", above_lowest, _STEP))
    wrapped = ctx.op("Sub", y, ctx.op("Mul", turns, _LEVELS))
    return ctx.cast(ctx.op("Floor", wrapped), dtype)  # the Floor shows the rules that the Cast has no fraction to drop
