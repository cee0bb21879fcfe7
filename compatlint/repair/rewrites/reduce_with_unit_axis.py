from __future__ import annotations

import math

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MOST_AXES = 4  # of a blob of ncnn, unless pnnx can tell that one of them is a batch


def _in_four_axes(ctx: RewriteContext, axis: int) -> Operand:
    length = ctx.size(ctx.x, axis)
    others = math.prod(ctx.sizes(ctx.x, 1)) // length
    if axis == 1:
        merged, axes = ctx.reshape(ctx.x, [0, length, 1, others]), [1, 2]
    else:
        order = [*(k for k in range(ctx.rank(ctx.x)) if k != axis), axis]
        merged, axes = ctx.reshape(ctx.transpose(ctx.x, order), [0, others, length, 1]), [2, 3]
    return ctx.reshape(ctx.with_axes(ctx.node.op, merged, axes, keepdims=1), [0, *ctx.sizes(ctx.y, 1)])


def _preconditions(ctx: NodeFacts) -> None:
    axes = ctx.parameter("axes", 1, [])
    require(len(axes) == 1 and ctx.node.input(1), "it does not take one axis as an input")


@replaces("ReduceSum ReduceMean ReduceL1 ReduceL2 ReduceLogSumExp", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Adds an axis of size 1 and reduces over it too, for a converter that loses a list of one axis.

        Before: Reduce(x, [a])
        After:  Reduce(Unsqueeze(x, [a + 1]), [a, a + 1])

    Preconditions:
    - The node takes one constant axis, as an input.
    """
    axes = ctx.parameter("axes", 1, [])
    rank = ctx.rank(ctx.x)
    axis = axes[0] % rank
    if rank >= _MOST_AXES and axis and None not in ctx.dims(ctx.x)[1:]:
        return _in_four_axes(ctx, axis)
    widened = ctx.with_axes("Unsqueeze", ctx.x, [axis + 1])
    keeps = ctx.attribute("keepdims")
    reduced = ctx.with_axes(ctx.node.op, widened, [axis, axis + 1], keepdims=keeps)
    return ctx.with_axes("Squeeze", reduced, [axis + 1]) if keeps else reduced
