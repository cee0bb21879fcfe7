from __future__ import annotations

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.truncate_before_cast import truncated

_LOGIC = {"And", "Or", "Xor", "Not"}
_ON_ALL_INPUTS = operators.ARITHMETIC - {"Mod"} | operators.COMPARISONS | {"MatMul", "Pow", "Max", "Min", "Concat"}
_SECOND_IS_PARAMETER = {
    "ReduceSum",
    "ReduceMax",
    "ReduceMin",
    "CumSum",
    "Gather",
    "GatherND",
    "Expand",
    "Tile",
    "Slice",
}
# Runtimes divide by multiplying with the reciprocal, and 41 * (1 / 41) falls short of 1. The nudge makes up for that,
# and lifts no other quotient to a whole number while the dividend has at most this many binary digits.
_NUDGE, _NUDGED_DIGITS = 1 + 2**-22, 21
# A larger dividend is first divided so that the quotient cannot be too large. That leaves at most the divisor plus 16.
_FALLS_SHORT, _LARGEST_DIVISOR = 1 - 2**-21, 2**20


def _data(node: Node) -> list[Value]:
    """The inputs that are computed on, without axes, indices and conditions."""
    if node.op in _SECOND_IS_PARAMETER:
        return node.reads[:1]
    return node.reads[1:] if node.op == "Where" else node.reads


def _float_type(ctx: NodeFacts) -> np.dtype:
    return ctx.dtype(ctx.y) if ctx.dtype(ctx.y).kind == "f" else np.dtype(np.float32)


def _preconditions(ctx: NodeFacts) -> None:
    op = ctx.node.op
    data = _data(ctx.node)
    require(any(ctx.dtype(value).kind != "f" for value in data))
    # Sums of bytes wrap around, and floats do not.
    require(ctx.dtype(ctx.y).kind not in "iu" or ctx.dtype(ctx.y).itemsize >= 4, "its narrow integers wrap around")
    is_comparison = op in operators.COMPARISONS
    working = _float_type(ctx)
    digits = np.finfo(working).nmant + 1
    integers = [value for value in (*data, ctx.y) if ctx.dtype(value).kind in "iu"]
    # Rounding keeps the order of numbers, so a comparison is right if either side is exact.
    if not (any if is_comparison and integers else all)(ctx.bounds(value).peak < 2**digits for value in integers):
        digits = _NUDGED_DIGITS if op == "Div" else digits
        ctx.assume(f"its integers lie between -2^{digits} and 2^{digits}")
    elif op == "Div" and ctx.bounds(ctx.x).peak >= 2**_NUDGED_DIGITS and ctx.bounds(data[1]).peak > _LARGEST_DIVISOR:
        ctx.assume(f"its integers lie between -2^{_NUDGED_DIGITS} and 2^{_NUDGED_DIGITS}")


def _quotient(ctx: RewriteContext, dividend: Operand, divisor: Operand) -> Operand:
    """Divides whole numbers that are held in floats. A large dividend takes two steps."""
    may_be_negative = any(ctx.bounds(value).low < 0 for value in ctx.node.reads)

    def divided(x: Operand, factor: float) -> Operand:
        scaled = ctx.op("Mul", ctx.op("Div", x, divisor), np.array(factor, np.float32))
        return truncated(ctx, scaled, may_be_negative=may_be_negative)

    if ctx.bounds(ctx.x).peak < 2**_NUDGED_DIGITS or ctx.assumptions:
        return divided(dividend, _NUDGE)
    most = divided(dividend, _FALLS_SHORT)
    rest = divided(ctx.op("Sub", dividend, ctx.op("Mul", most, divisor)), _NUDGE)
    return ctx.op("Floor", ctx.op("Add", most, rest))  # Floor changes nothing, but shows that the value is whole


@replaces(_ON_ALL_INPUTS | _SECOND_IS_PARAMETER | _LOGIC | {"Where"}, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Computes on booleans, and on integers that are small enough to be exact, as floats.

        Before: Op(i, j)
        After:  Cast(Op(Cast(i, float), Cast(j, float)), type of the result)

        Before: And(a, b), Or(a, b), Xor(a, b), Not(a)
        After:  a * b, Max(a, b), Abs(a - b), 1 - a

    Preconditions:
    - An operand is a boolean or an integer, and an integer result has at least 32 bits.
    - The float type holds the integers exactly. Where their bounds do not show that, it is an assumption.
    - A dividend is below 2^21, or else its divisor is at most 2^20. That too may be an assumption.
    """
    op = ctx.node.op
    data = _data(ctx.node)
    working = _float_type(ctx)
    is_comparison = op in operators.COMPARISONS

    def as_float(value: Value) -> Operand:
        if ctx.dtype(value) == working:
            return value
        return ctx.constant(value).astype(working) if ctx.facts.is_fixed(value) else ctx.cast(value, working)

    operands = [as_float(value) if value and value in data else value for value in ctx.node.inputs]
    y: Operand
    if op == "Not":
        y = ctx.op("Add", ctx.op("Neg", operands[0]), np.ones((), working))
    elif op == "Xor":
        y = ctx.op("Abs", ctx.op("Sub", *operands))
    elif op in ("And", "Or"):
        y = ctx.op("Mul" if op == "And" else "Max", *operands)
    elif op == "Div":
        y = _quotient(ctx, *operands)
    else:
        (y,) = ctx.again(*operands)
    return y if is_comparison or ctx.dtype(ctx.y) == working else ctx.cast(y, ctx.dtype(ctx.y))
