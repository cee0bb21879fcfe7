from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_LARGEST_INTEGER = 1 << 22  # up to here, rounding cannot carry (x + 0.5) / divisor over a whole number
_MAX_DIGITS = 16


@replaces("Mod")
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes the remainder by a positive constant with Floor.

    Handled: integers up to 2^22, and floats whose divisor is a power of two or whose quotient stays below 2^16.
    Elsewhere a rounded quotient can change the remainder altogether, so the rewrite states an assumption.
    """
    divisor, dtype, bounds = ctx.constant(ctx.input(1)), ctx.dtype(ctx.x), ctx.bounds(ctx.x)
    require(divisor.size == 1 and 0 < divisor.item() < math.inf, "its divisor is not one positive number")
    require(divisor.ndim <= ctx.rank(ctx.x) and (dtype.kind in "iu" or dtype == np.float32))
    if dtype.kind == "f":
        x, remainder = ctx.resolve(ctx.x), _of_floats
    else:
        x, remainder = ctx.cast(ctx.x, np.float32), _of_integers
        if max(bounds.peak, divisor.item()) > _LARGEST_INTEGER:
            ctx.assume("its integers are below 2^22")
    step = np.array(divisor.item(), np.float32)
    if ctx.attribute("fmod") and bounds.low < 0:  # the remainder takes the sign of the dividend
        above, below = (remainder(ctx, ctx.op("Relu", side), step) for side in (x, ctx.op("Neg", x)))
        y: Operand = ctx.op("Sub", above, below)
    else:
        y = remainder(ctx, x, step)
    return y if dtype.kind == "f" else ctx.cast(y, dtype)


def _take_away(ctx: RewriteContext, x: Operand, dividend: Operand, step: np.ndarray) -> Operand:
    return ctx.op("Sub", x, ctx.op("Mul", ctx.op("Floor", ctx.op("Div", dividend, step)), step))


def _of_integers(ctx: RewriteContext, x: Operand, step: np.ndarray) -> Operand:
    """The half keeps a runtime that multiplies by the reciprocal from landing just below a whole quotient."""
    return _take_away(ctx, x, ctx.op("Add", x, np.array(0.5, np.float32)), step)


def _of_floats(ctx: RewriteContext, x: Operand, step: np.ndarray) -> Operand:
    if math.frexp(step)[0] == 0.5 and step >= 1:
        return _take_away(ctx, x, x, step)
    quotient = ctx.bounds(ctx.x).peak / float(step)
    if quotient >= 1 << _MAX_DIGITS:
        ctx.assume("the rounding of its quotient does not matter")
        return _take_away(ctx, x, x, step)
    # Long division in binary. A float loses nothing by subtracting one that is at least half its size.
    for digit in reversed(range(int(quotient + 1).bit_length())):
        part = float(step) * 2**digit
        falls_short = ctx.op("Floor", ctx.op("Mul", ctx.op("Sub", x, part), 2.0 ** -math.frexp(part)[1]))  # -1 or 0
        x = ctx.op("Sub", x, ctx.op("Mul", ctx.op("Add", falls_short, 1), part))
    return x
