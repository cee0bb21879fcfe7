from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


_LARGEST_EXACT = 1 << 24
_SPAN = 255  # no byte is further than this from its zero point


@replaces("MatMulInteger ConvInteger")
def rewrite(ctx: RewriteContext) -> Operand:
    """Multiplies 8-bit integers as floats: the same values, without the speed of int8.

    That is exact while no sum can pass 2^24, which the weights or the length of a row must show.
    """
    is_conv, weights, zero = ctx.node.op == "ConvInteger", ctx.input(1), ctx.node.input(3)
    require(all(ctx.rank(point) == 0 or ctx.sizes(point) == [1] for point in ctx.node.inputs[2:3] if point))
    second: Operand
    if ctx.editor.is_fixed(weights) and (zero is None or ctx.editor.is_fixed(zero)):
        second = _centred_weights(ctx, weights, zero)
        columns = second.reshape(len(second), -1).T if is_conv else second
        # The inputs span 255 around zero, so the positive and the negative weights cannot both count in full.
        largest = _SPAN * max(side.clip(0).sum(-min(2, side.ndim), np.float64).max() for side in (columns, -columns))
    else:
        require(not is_conv, "its weights are computed")
        second, largest = _centred(ctx, weights, zero), _SPAN * _SPAN * ctx.size(ctx.x, -1)
    if largest > _LARGEST_EXACT:
        ctx.assume("its sums stay below 2^24")
    first = _centred(ctx, ctx.x, ctx.node.input(2))
    product = ctx.op("Conv" if is_conv else "MatMul", first, second, **ctx.attributes)
    return ctx.cast(ctx.op("Round", product), np.int32)  # a Winograd convolution gives no whole numbers


def _centred_weights(ctx: RewriteContext, weights: Value, zero: Value | None) -> np.ndarray:
    levels = ctx.constant(weights).astype(np.float32)
    offsets = ctx.constant(zero).astype(np.float32) if zero else np.float32(0)
    return levels - (offsets.reshape([-1] + [1] * (levels.ndim - 1)) if ctx.node.op == "ConvInteger" else offsets)


def _centred(ctx: RewriteContext, levels: Value, zero: Value | None) -> Operand:
    x = ctx.cast(levels, np.float32)
    if zero is None:
        return x
    is_fixed = ctx.editor.is_fixed(zero)
    return ctx.op("Sub", x, ctx.constant(zero).astype(np.float32) if is_fixed else ctx.cast(zero, np.float32))
