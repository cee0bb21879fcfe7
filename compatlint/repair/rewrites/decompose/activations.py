"""Activation functions."""

from __future__ import annotations

import math

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

# A minimax fit of erf(x) = tanh(x * P(x^2)), highest power first. The relative error is below 1e-7 for every x.
_ERF_SERIES = (1.41852898e-7, -5.66848772e-6, 8.76374037e-5, -6.19784868e-4, -1.91830552e-4, 0.102769056, 1.12837927)


@replaces("Gelu com.microsoft.BiasGelu com.microsoft.FastGelu com.microsoft.Gelu")
def _gelu(ctx: RewriteContext) -> Operand:
    """Writes GELU with Erf, or its approximation with Tanh. A bias is added first.

        Before: Gelu(x)
        After:  x * (1 + Erf(x / sqrt(2))) / 2

        Before: FastGelu(x)
        After:  x * (1 + Tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2

    Preconditions: none.
    """
    x = ctx.op("Add", ctx.x, bias) if (bias := ctx.node.input(1)) else ctx.x
    if ctx.node.op == "com.microsoft.FastGelu" or ctx.attribute("approximate") == "tanh":
        cubic = ctx.op("Mul", x, ctx.op("Add", ctx.op("Mul", ctx.op("Mul", x, x), 0.044715), 1))
        gate = ctx.op("Tanh", ctx.op("Mul", cubic, math.sqrt(2 / math.pi)))
    else:
        gate = ctx.op("Erf", ctx.op("Div", x, math.sqrt(2)))
    return ctx.op("Mul", ctx.op("Mul", x, ctx.op("Add", gate, 1)), 0.5)


@replaces("HardSigmoid")
def _hard_sigmoid(ctx: RewriteContext) -> Operand:
    """Writes HardSigmoid with Clip.

        Before: HardSigmoid(x)
        After:  Clip(alpha * x + beta, 0, 1)

    Preconditions: none.
    """
    return ctx.clip(ctx.op("Add", ctx.op("Mul", ctx.x, ctx.attribute("alpha")), ctx.attribute("beta")), 0, 1)


@replaces("Swish com.microsoft.QuickGelu")
def _swish(ctx: RewriteContext) -> Operand:
    """Writes Swish and QuickGelu with Sigmoid.

        Before: Swish(x)
        After:  x * Sigmoid(alpha * x)

    Preconditions: none.
    """
    alpha = ctx.attribute("alpha", 1 if ctx.node.op == "Swish" else 1.702)
    return ctx.op("Mul", ctx.x, ctx.op("Sigmoid", ctx.op("Mul", ctx.x, alpha)))


@replaces("Softplus")
def _softplus(ctx: RewriteContext) -> Operand:
    """Writes Softplus in the form that does not overflow.

        Before: Softplus(x)
        After:  Relu(x) + Log(1 + t), with t = Exp(-Abs(x))

    What 1 + t rounds away is added back, which keeps the tiny results.

    Preconditions: none.
    """
    t = ctx.op("Exp", ctx.op("Neg", ctx.op("Abs", ctx.x)))
    rounded = ctx.op("Add", t, 1)
    lost = ctx.op("Div", ctx.op("Sub", t, ctx.op("Add", rounded, -1)), rounded)
    return ctx.op("Add", ctx.op("Relu", ctx.x), ctx.op("Add", ctx.op("Log", rounded), lost))


def _shrink_preconditions(ctx: NodeFacts) -> None:
    require(not ctx.attribute("bias") and ctx.attribute("lambd") >= 0 and ctx.dtype(ctx.x).kind == "f")


@replaces("Shrink", requires=_shrink_preconditions)
def _shrink(ctx: RewriteContext) -> Operand:
    """Writes Shrink with ThresholdedRelu.

        Before: Shrink(x)
        After:  ThresholdedRelu(x, lambd) - ThresholdedRelu(-x, lambd)

    Preconditions:
    - The input is a float, the bias is zero, and lambd is not negative.
    """
    above, below = (ctx.op("ThresholdedRelu", x, alpha=ctx.attribute("lambd")) for x in (ctx.x, ctx.op("Neg", ctx.x)))
    return ctx.op("Sub", above, below)


@replaces("PRelu")
def _prelu(ctx: RewriteContext) -> Operand:
    """Writes PRelu with Relu.

        Before: PRelu(x, slope)
        After:  Relu(x) - Relu(-x) * slope

    Preconditions: none.
    """
    negative = ctx.op("Relu", ctx.op("Neg", ctx.x))
    return ctx.op("Sub", ctx.op("Relu", ctx.x), ctx.op("Mul", negative, ctx.input(1)))


@replaces("Erf")
def _erf(ctx: RewriteContext) -> Operand:
    """Writes Erf with Tanh and a polynomial.

        Before: Erf(x)
        After:  Tanh(x * P(x^2))

    Preconditions: none.
    """
    square = ctx.op("Mul", ctx.x, ctx.x)
    series = ctx.op("Mul", square, _ERF_SERIES[0])
    for coefficient in _ERF_SERIES[1:-1]:
        series = ctx.op("Mul", ctx.op("Add", series, coefficient), square)
    return ctx.op("Tanh", ctx.op("Mul", ctx.x, ctx.op("Add", series, _ERF_SERIES[-1])))


@replaces("HardSwish")
def _hard_swish(ctx: RewriteContext) -> Operand:
    """Writes HardSwish with HardSigmoid.

        Before: HardSwish(x)
        After:  x * HardSigmoid(x, alpha=1/6, beta=0.5)

    Preconditions: none.
    """
    return ctx.op("Mul", ctx.x, ctx.op("HardSigmoid", ctx.x, alpha=1 / 6, beta=0.5))


@replaces("Mish")
def _mish(ctx: RewriteContext) -> Operand:
    """Writes Mish with Softplus and Tanh.

        Before: Mish(x)
        After:  x * Tanh(Softplus(x))

    Preconditions: none.
    """
    return ctx.op("Mul", ctx.x, ctx.op("Tanh", ctx.op("Softplus", ctx.x)))


@replaces("Softsign")
def _softsign(ctx: RewriteContext) -> Operand:
    """Writes Softsign with Abs and Div.

        Before: Softsign(x)
        After:  x / (Abs(x) + 1)

    Preconditions: none.
    """
    return ctx.op("Div", ctx.x, ctx.op("Add", ctx.op("Abs", ctx.x), 1))


@replaces("ThresholdedRelu")
def _thresholded_relu(ctx: RewriteContext) -> Operand:
    """Writes ThresholdedRelu with Where.

        Before: ThresholdedRelu(x)
        After:  Where(x > alpha, x, 0)

    Preconditions: none.
    """
    return ctx.op("Where", ctx.op("Greater", ctx.x, ctx.attribute("alpha")), ctx.x, 0)


DECOMPOSITIONS = [
    _erf,
    _gelu,
    _hard_sigmoid,
    _hard_swish,
    _mish,
    _prelu,
    _shrink,
    _softplus,
    _softsign,
    _swish,
    _thresholded_relu,
]
