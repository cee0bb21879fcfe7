from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_LARGEST_EXACT = 1 << 24
_SPAN = 255  # no byte is further than this from its zero point


def _preconditions(ctx: NodeFacts) -> None:
    require(all(ctx.rank(point) == 0 or ctx.sizes(point) == [1] for point in ctx.node.inputs[2:3] if point))
    if _largest_sum(ctx) > _LARGEST_EXACT:
        ctx.assume("its sums stay below 2^24")


@replaces("MatMulInteger ConvInteger", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Multiplies 8-bit integers as floats: the same values, without the speed of int8.

        Before: MatMulInteger(a, b)
        After:  Cast(Round(MatMul(float(a) - a_zero, float(b) - b_zero)), int32)

    Preconditions:
    - The first input has at most one zero point, and a convolution has constant weights.
    - No sum can pass 2^24. Where the weights or the length of a row do not show that, it is an assumption.
    """
    is_conv, weights, zero = ctx.node.op == "ConvInteger", ctx.input(1), ctx.node.input(3)
    second = (_centred_weights if _has_fixed_weights(ctx) else _centred)(ctx, weights, zero)
    first = _centred(ctx, ctx.x, ctx.node.input(2))
    product = ctx.op("Conv" if is_conv else "MatMul", first, second, **ctx.attributes)
    return ctx.cast(ctx.op("Round", product), np.int32)  # a Winograd convolution gives no whole numbers


def _has_fixed_weights(ctx: NodeFacts) -> bool:
    return all(ctx.facts.is_fixed(value) for value in (ctx.input(1), ctx.node.input(3)) if value)


def _largest_sum(ctx: NodeFacts) -> float:
    is_conv = ctx.node.op == "ConvInteger"
    if not _has_fixed_weights(ctx):
        require(not is_conv, "its weights are computed")
        return _SPAN * _SPAN * ctx.size(ctx.x, -1)
    weights = _centred_weights(ctx, ctx.input(1), ctx.node.input(3))
    columns = weights.reshape(len(weights), -1).T if is_conv else weights
    # The inputs span 255 around zero, so the positive and the negative weights cannot both count in full.
    return _SPAN * max(side.clip(0).sum(-min(2, side.ndim), np.float64).max() for side in (columns, -columns))


def _centred_weights(ctx: NodeFacts, weights: Value, zero: Value | None) -> np.ndarray:
    levels = ctx.constant(weights).astype(np.float32)
    offsets = ctx.constant(zero).astype(np.float32) if zero else np.float32(0)
    return levels - (offsets.reshape([-1] + [1] * (levels.ndim - 1)) if ctx.node.op == "ConvInteger" else offsets)


def _centred(ctx: RewriteContext, levels: Value, zero: Value | None) -> Operand:
    x = ctx.cast(levels, np.float32)
    if zero is None:
        return x
    is_fixed = ctx.facts.is_fixed(zero)
    return ctx.op("Sub", x, ctx.constant(zero).astype(np.float32) if is_fixed else ctx.cast(zero, np.float32))
