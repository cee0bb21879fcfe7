from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.size(ctx.x, ctx.constant(ctx.input(1)).item()) > 1, "its axis has one element")


@replaces("CumSum", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes a running sum by adding shifted copies, doubling the shift each time.

        Before: CumSum(x)
        After:  x = Concat(x[:d], x[d:] + x[:-d]), for d = 1, 2, 4 and so on

    Preconditions:
    - The axis is constant, and has a static size above 1.
    """
    rank = ctx.rank(ctx.x)
    axis = ctx.constant(ctx.input(1)).item() % rank
    size, is_reversed = ctx.size(ctx.x, axis), bool(ctx.attribute("reverse"))
    y: Operand = ctx.x
    if ctx.attribute("exclusive"):  # the element itself is left out, so the whole axis moves along by one
        pads = [0] * 2 * rank
        pads[axis + rank if is_reversed else axis] = 1
        y = ctx.pad(ctx.slice(y, axis, 1, size) if is_reversed else ctx.slice(y, axis, 0, size - 1), pads)
    for shift in (2**step for step in range((size - 1).bit_length())):
        sums = ctx.op("Add", ctx.slice(y, axis, 0, size - shift), ctx.slice(y, axis, shift, size))
        if is_reversed:
            y = ctx.concat([sums, ctx.slice(y, axis, size - shift, size)], axis)
        else:
            y = ctx.concat([ctx.slice(y, axis, 0, shift), sums], axis)
    return y
