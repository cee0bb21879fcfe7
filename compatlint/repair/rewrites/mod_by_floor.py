from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_LARGEST_INTEGER = 1 << 22  # up to here, rounding cannot carry (x + 0.5) / divisor over a whole number
_MAX_DIGITS = 16


def _preconditions(ctx: NodeFacts) -> None:
    divisor = ctx.constant(ctx.input(1))
    require(divisor.size == 1 and 0 < divisor.item() < math.inf, "its divisor is not one positive number")
    dtype = ctx.dtype(ctx.x)
    require(divisor.ndim <= ctx.rank(ctx.x) and (dtype.kind in "iu" or dtype == np.float32))
    bounds = ctx.bounds(ctx.x)
    if dtype.kind != "f":
        if max(bounds.peak, divisor.item()) > _LARGEST_INTEGER:
            ctx.assume("its integers are below 2^22")
    elif not _is_power_of_two(divisor.item()) and bounds.peak / divisor.item() >= 1 << _MAX_DIGITS:
        ctx.assume("the rounding of its quotient does not matter")


@replaces("Mod", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes the remainder by a positive constant with Floor.

        Before: Mod(x, d)
        After:  x - Floor(x / d) * d

    Preconditions:
    - The divisor is one positive constant, and the input is an integer or a float32.
    - Integers stay below 2^22. For floats, the divisor is a power of two or the quotient stays below 2^16. Otherwise a
      rounded quotient can change the remainder, so this is an assumption where bounds do not show it.
    """
    divisor, dtype, bounds = ctx.constant(ctx.input(1)), ctx.dtype(ctx.x), ctx.bounds(ctx.x)
    if dtype.kind == "f":
        x, remainder = ctx.resolve(ctx.x), _of_floats
    else:
        x, remainder = ctx.cast(ctx.x, np.float32), _of_integers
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
    if _is_power_of_two(float(step)):
        return _take_away(ctx, x, x, step)
    quotient = ctx.bounds(ctx.x).peak / float(step)
    if quotient >= 1 << _MAX_DIGITS:
        return _take_away(ctx, x, x, step)
    # Long division in binary. A float loses nothing by subtracting one that is at least half its size.
    for digit in reversed(range(int(quotient + 1).bit_length())):
        part = float(step) * 2**digit
        falls_short = ctx.op("Floor", ctx.op("Mul", ctx.op("Sub", x, part), 2.0 ** -math.frexp(part)[1]))  # -1 or 0
        x = ctx.op("Sub", x, ctx.op("Mul", ctx.op("Add", falls_short, 1), part))
    return x


def _is_power_of_two(divisor: float) -> bool:
    return math.frexp(divisor)[0] == 0.5 and divisor >= 1
