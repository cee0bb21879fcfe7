from __future__ import annotations

from typing import Any

import numpy as np

from compatlint.model.bounds import bounds_of
from compatlint.model.graph import Value
from compatlint.repair.editor.context import NewValue, Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    dtype = ctx.dtype(ctx.y)
    require(dtype.kind in "fi", f"it selects {dtype.name} values")


@replaces("Where", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Selects by multiplying with a mask of ones and zeros, and discards what is not finite in the other branch.

        Before: Where(c, a, b)
        After:  a * float(c) + b * (1 - float(c))

    Preconditions:
    - The node selects floats or signed integers.
    """
    dtype = ctx.dtype(ctx.y)
    is_fixed = ctx.facts.is_fixed(ctx.x)
    mask: Any = ctx.constant(ctx.x).astype(dtype) if is_fixed else ctx.cast(ctx.x, dtype)
    rest = 1 - mask if is_fixed else ctx.op("Add", ctx.op("Neg", mask), 1)
    terms = [_term(ctx, ctx.input(1), mask, rest), _term(ctx, ctx.input(2), rest, mask)]
    return ctx.op("Add", *sorted(terms, key=lambda operand: isinstance(operand, np.ndarray)))


def _term(ctx: RewriteContext, branch: Value, chosen: Any, unchosen: Any) -> Operand:
    """The branch where it is chosen, and zero elsewhere.

    Infinity or NaN times zero is NaN, which Shrink turns into zero, since NaN is neither above nor below a threshold.
    A NaN that was chosen comes back as 0 / 0.
    """
    dtype = ctx.dtype(ctx.y)
    array = ctx.constant(branch) if ctx.facts.is_fixed(branch) else None
    if array is not None and not isinstance(chosen, NewValue):
        return np.asarray(np.where(chosen, array, 0), dtype)
    bounds = ctx.bounds(branch) if array is None else bounds_of(array)
    product = ctx.op("Mul", branch, chosen) if array is None else ctx.op("Mul", chosen, array)
    if bounds.is_finite:
        return product
    cleaned = ctx.op("Shrink", product, lambd=0.0, bias=0.0)
    if not bounds.nan:
        return cleaned
    is_number = _is_number(ctx, branch) if array is None else np.asarray(~np.isnan(array), dtype)
    divisor = ctx.op("Mul", *((is_number, chosen) if array is None else (chosen, is_number)))
    return ctx.op("Div", cleaned, ctx.op("Add", divisor, unchosen))


def _is_number(ctx: RewriteContext, x: Value) -> Operand:
    if ctx.opset >= 11:
        return ctx.equals(x, x, ctx.dtype(x))
    return ctx.cast(ctx.op("Greater", ctx.op("Abs", x), -1), ctx.dtype(x))
