from __future__ import annotations

import math

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    strides = windows.per_axis(ctx, "strides")
    require(len(set(strides)) > 1)
    windows.padding(ctx)
    if ctx.opset < 10:
        ctx.sizes(ctx.y, 2)


@replaces("Conv", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Convolves with the same stride on every axis, and then drops the rows or columns that are too many.

        Before: Conv(x, strides=[2, 1])
        After:  Conv(x, strides=[1, 1])[:, :, ::2]

    Preconditions:
    - The strides differ, and the sizes that decide the pads are static.
    - Before opset 10, where Slice has no step, the spatial sizes are static.
    """
    strides, (before, after) = windows.per_axis(ctx, "strides"), windows.padding(ctx)
    common = math.gcd(*strides)
    (y,) = ctx.again(strides=[common] * len(strides), pads=before + after, auto_pad=None)
    for axis, step in enumerate((stride // common for stride in strides), 2):
        if step > 1 and ctx.opset >= 10:
            y = ctx.slice(y, axis, 0, 2**31 - 1, step)
        elif step > 1:
            y = ctx.op("Gather", y, [k * step for k in range(ctx.size(ctx.y, axis))], axis=axis)
    return y
