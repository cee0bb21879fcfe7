from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.rewrite import replaces

_ONE, _TOP = np.array(1, np.float32), np.array(255, np.float32)


@replaces("DynamicQuantizeLinear")
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Finds the scale and the zero point of a dynamic quantisation with float arithmetic.

        Before: DynamicQuantizeLinear(x)
        After:  clip(Round(x / scale) + zero, 0, 255), scale, zero

    Here scale = (max(x, 0) - min(x, 0)) / 255, and zero = Round(-min(x, 0) / scale).

    Preconditions: none.
    """
    high, depth = (ctx.op("Relu", ctx.op("ReduceMax", side)) for side in (ctx.x, ctx.op("Neg", ctx.x)))
    span = ctx.op("Add", high, depth)
    # The standard's own definition divides by zero when the input is all zeros. Runtimes then take a scale of 1.
    is_blank = ctx.op("Add", ctx.op("Neg", ctx.op("Sign", span)), _ONE)
    scale = ctx.op("Add", ctx.op("Div", span, _TOP), is_blank)
    zero = ctx.op("Round", ctx.op("Div", depth, scale))
    levels = ctx.op("Add", ctx.op("Round", ctx.op("Div", ctx.x, scale)), zero)
    # Round changes nothing here. It shows that the Cast has no fraction to drop, which not every runtime does.
    clipped = ctx.op("Round", ctx.op("Min", ctx.op("Relu", levels), _TOP))
    # Importers without scalars fail on a Reshape to no axes, and cope with a reduction.
    scale, zero = (ctx.op("ReduceMax", number, keepdims=0) for number in (scale, ctx.cast(zero, np.int32)))
    return [ctx.cast(clipped, np.uint8), scale, ctx.cast(zero, np.uint8)]
