from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    dims = ctx.dims(ctx.x)
    axis = ctx.constant(ctx.input(1)).item()
    require(len(dims) == 1 or axis != len(dims) - 1)


@replaces("CumSum", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes a running sum along the last axis, of a tensor that has at least two.

        Before: CumSum(x, axis)
        After:  Transpose(CumSum(Transpose(x), last axis))

    Preconditions:
    - The axis is constant.
    - The input is a vector, or the axis is not already written as the last.
    """
    dims = ctx.dims(ctx.x)
    axis = ctx.constant(ctx.input(1)).item()
    order = [k for k in range(len(dims)) if k != axis % len(dims)] + [axis % len(dims)]
    turned = ctx.transpose(ctx.x, order)
    last = np.array(max(len(dims), 2) - 1, np.int64)
    if len(dims) > 1:
        return ctx.transpose(ctx.again(turned, last)[0], np.argsort(order).tolist())
    return ctx.reshape(ctx.again(ctx.reshape(turned, [1, None]), last)[0], [None])
