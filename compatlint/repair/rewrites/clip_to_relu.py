from __future__ import annotations

from functools import cache

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.clip_to_min_max import default_bound

_COMPARISONS = ("Equal", "Greater", "Less")


def _compared(ctx: NodeFacts) -> Value:
    """The computed operand of a comparison with a constant."""
    computed = [value for value in ctx.node.reads if not ctx.facts.is_fixed(value)]
    require(len(computed) == 1 and ctx.same_shape(computed[0], ctx.y))
    return computed[0]


def _zeros_like(ctx: RewriteContext, x: Value) -> Operand:
    """Sigmoid keeps an infinity out of the product."""
    return ctx.op("Mul", ctx.op("Sigmoid", x), np.zeros((), ctx.dtype(x)))


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    if ctx.node.op in _COMPARISONS:
        _compared(ctx)
        return
    if ctx.node.op != "Clip":
        require(len(ctx.node.inputs) == 2 and ctx.dims(ctx.x) == ctx.dims(ctx.y))
        require(ctx.constant(ctx.input(1)).size == 1, "its bound is more than one number")
    ctx.require_constant(*ctx.node.inputs[1:])


@replaces("Clip Max Min Equal Greater Less", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Applies a constant bound of zero with Relu, and any other as a computed tensor of the input's shape.

        Before: Max(x, 0)
        After:  Relu(x)

        Before: Clip(x, low, high)
        After:  Min(Max(x, zeros + low), zeros + high)

        Before: x > c
        After:  x > zeros + c

    Here `zeros` is Sigmoid(x) * 0.

    Preconditions:
    - The input is a float.
    - Each bound is one constant number, or in a comparison any constant, which does not broadcast the input.
    """
    if ctx.node.op in _COMPARISONS:
        x = _compared(ctx)
        return ctx.again(*(v if v is x else ctx.op("Add", _zeros_like(ctx, x), v) for v in ctx.node.reads))[0]
    if ctx.node.op == "Clip":
        low, high = (ctx.parameter(name, k, default_bound(ctx, name)) for k, name in enumerate(("min", "max"), 1))
    else:
        bound = ctx.constant(ctx.input(1))
        low, high = (bound.item(), None) if ctx.node.op == "Max" else (None, bound.item())

    # Shifting by the bound and back would round small values away.
    zeros = cache(lambda: _zeros_like(ctx, ctx.x))
    y: Operand = ctx.x
    if low is not None and (low := np.ravel(low)[0].item()) > -np.inf:
        y = ctx.op("Max", y, ctx.op("Add", zeros(), low)) if low else ctx.op("Relu", y)
    if high is not None and (high := np.ravel(high)[0].item()) < np.inf:
        y = ctx.op("Min", y, ctx.op("Add", zeros(), high))
    return y
