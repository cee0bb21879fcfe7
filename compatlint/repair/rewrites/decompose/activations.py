"""Activation functions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


# A minimax fit of erf(x) = tanh(x * P(x^2)), highest power first. The relative error is below 1e-7 for every x.
_ERF_SERIES = (1.41852898e-7, -5.66848772e-6, 8.76374037e-5, -6.19784868e-4, -1.91830552e-4, 0.102769056, 1.12837927)


def gelu(ctx: RewriteContext, x: Operand, *, approximate: bool) -> Operand:
    if approximate:
        cubic = ctx.op("Mul", x, ctx.op("Add", ctx.op("Mul", ctx.op("Mul", x, x), 0.044715), 1))
        gate = ctx.op("Tanh", ctx.op("Mul", cubic, math.sqrt(2 / math.pi)))
    else:
        gate = ctx.op("Erf", ctx.op("Div", x, math.sqrt(2)))
    return ctx.op("Mul", ctx.op("Mul", x, ctx.op("Add", gate, 1)), 0.5)


def _biased(ctx: RewriteContext) -> Operand:
    return ctx.op("Add", ctx.x, bias) if (bias := ctx.node.input(1)) else ctx.x


def _hard_sigmoid(ctx: RewriteContext, alpha: float, beta: float) -> Operand:
    return ctx.clip(ctx.op("Add", ctx.op("Mul", ctx.x, alpha), beta), 0, 1)


def _swish(ctx: RewriteContext, default: float) -> Operand:
    return ctx.op("Mul", ctx.x, ctx.op("Sigmoid", ctx.op("Mul", ctx.x, ctx.attribute("alpha", default))))


def _softplus(ctx: RewriteContext) -> Operand:
    """In the form that does not overflow. What 1 + t rounds away is added back, which keeps the tiny results."""
    t = ctx.op("Exp", ctx.op("Neg", ctx.op("Abs", ctx.x)))
    rounded = ctx.op("Add", t, 1)
    lost = ctx.op("Div", ctx.op("Sub", t, ctx.op("Add", rounded, -1)), rounded)
    return ctx.op("Add", ctx.op("Relu", ctx.x), ctx.op("Add", ctx.op("Log", rounded), lost))


def _shrink(ctx: RewriteContext) -> Operand:
    require(not ctx.attribute("bias") and ctx.attribute("lambd") >= 0 and ctx.dtype(ctx.x).kind == "f")
    above, below = (ctx.op("ThresholdedRelu", x, alpha=ctx.attribute("lambd")) for x in (ctx.x, ctx.op("Neg", ctx.x)))
    return ctx.op("Sub", above, below)


def _prelu(ctx: RewriteContext) -> Operand:
    negative = ctx.op("Relu", ctx.op("Neg", ctx.x))
    return ctx.op("Sub", ctx.op("Relu", ctx.x), ctx.op("Mul", negative, ctx.input(1)))


def _erf(ctx: RewriteContext) -> Operand:
    square = ctx.op("Mul", ctx.x, ctx.x)
    series = ctx.op("Mul", square, _ERF_SERIES[0])
    for coefficient in _ERF_SERIES[1:-1]:
        series = ctx.op("Mul", ctx.op("Add", series, coefficient), square)
    return ctx.op("Tanh", ctx.op("Mul", ctx.x, ctx.op("Add", series, _ERF_SERIES[-1])))


DECOMPOSITIONS: dict[str, Replacement] = {
    "Erf": _erf,
    "Gelu": lambda ctx: gelu(ctx, ctx.x, approximate=ctx.attribute("approximate") == "tanh"),
    "HardSigmoid": lambda ctx: _hard_sigmoid(ctx, ctx.attribute("alpha"), ctx.attribute("beta")),
    "HardSwish": lambda ctx: ctx.op("Mul", ctx.x, ctx.op("HardSigmoid", ctx.x, alpha=1 / 6, beta=0.5)),
    "Mish": lambda ctx: ctx.op("Mul", ctx.x, ctx.op("Tanh", ctx.op("Softplus", ctx.x))),
    "PRelu": _prelu,
    "Shrink": _shrink,
    "Softplus": _softplus,
    "Softsign": lambda ctx: ctx.op("Div", ctx.x, ctx.op("Add", ctx.op("Abs", ctx.x), 1)),
    "Swish": lambda ctx: _swish(ctx, 1),
    "ThresholdedRelu": lambda ctx: ctx.op("Where", ctx.op("Greater", ctx.x, ctx.attribute("alpha")), ctx.x, 0),
    "com.microsoft.BiasGelu": lambda ctx: gelu(ctx, _biased(ctx), approximate=False),
    "com.microsoft.FastGelu": lambda ctx: gelu(ctx, _biased(ctx), approximate=True),
    "com.microsoft.Gelu": lambda ctx: gelu(ctx, ctx.x, approximate=False),
    "com.microsoft.QuickGelu": lambda ctx: _swish(ctx, 1.702),
}
