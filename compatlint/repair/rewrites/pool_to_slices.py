from __future__ import annotations

import math
from functools import reduce

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require

_MAX_WINDOW = 81


def _preconditions(ctx: NodeFacts) -> None:
    require(math.prod(windows.kernel(ctx)) <= _MAX_WINDOW, f"its window has more than {_MAX_WINDOW} elements")
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    require(not any(value.is_used for value in ctx.node.writes[1:]), "one of its optional outputs is in use")
    ctx.sizes(ctx.x, 2)


@replaces("MaxPool AveragePool", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Pools one axis at a time, with the maximum or the sum of shifted slices.

        Before: MaxPool(x, kernel_shape=[2], dilations=[d])
        After:  Max(x[:-d], x[d:])

        Before: AveragePool(x, kernel_shape=[2], dilations=[d])
        After:  (x[:-d] + x[d:]) / 2

    Preconditions:
    - The input is a float with static spatial sizes.
    - The window has at most 81 elements, and the indices of MaxPool are not used.
    """
    is_max = ctx.node.op == "MaxPool"
    (before, after), extra = windows.padding(ctx), windows.overhang(ctx)
    ends = [a + b for a, b in zip(after, extra, strict=True)]
    y = ctx.pad(ctx.x, [0, 0, *before, 0, 0, *ends], -math.inf if is_max else 0)
    counts = np.ones((1, 1))
    for k, (size, out) in enumerate(zip(ctx.sizes(ctx.x, 2), ctx.sizes(ctx.y, 2), strict=True)):
        stride = windows.per_axis(ctx, "strides")[k]
        offsets = range(0, windows.extents(ctx)[k], windows.per_axis(ctx, "dilations")[k])
        parts = [ctx.slice(y, k + 2, offset, offset + (out - 1) * stride + 1, stride) for offset in offsets]
        y = reduce(lambda a, b: ctx.op("Max" if is_max else "Add", a, b), parts)
        places = np.add.outer(np.arange(out) * stride, offsets) - before[k]
        low, high = (-before[k], size + after[k]) if ctx.attribute("count_include_pad") else (0, size)
        counts = np.multiply.outer(counts, ((places >= low) & (places < high)).sum(1))
    return y if is_max else ctx.op("Mul", y, (1 / counts).astype(ctx.dtype(ctx.x)))
