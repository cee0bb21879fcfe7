"""Normalisation layers."""

from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import product, replaces, require


def _with_statistics(ctx: RewriteContext, x: Operand, axes: list[int], centred: bool, epsilon: float) -> list[Operand]:
    """The normalised values, their mean, and the deviation that they were divided by."""
    dtype = ctx.dtype(ctx.y)
    working = np.promote_types(dtype, np.float32)  # in float16, the square of 256 is infinite
    x = x if working == dtype else ctx.cast(x, working)
    mean = ctx.with_axes("ReduceMean", x, axes) if centred else None
    x = ctx.op("Sub", x, mean) if centred else x
    variance = ctx.with_axes("ReduceMean", ctx.op("Mul", x, x), axes)
    deviation = ctx.op("Sqrt", ctx.op("Add", variance, np.array(ctx.attribute("epsilon", epsilon), working)))
    y = ctx.op("Div", x, deviation)
    return [y if working == dtype else ctx.cast(y, dtype), mean, deviation]


def normalized(
    ctx: RewriteContext, x: Operand, axes: list[int], *, centred: bool = True, epsilon: float = 1e-5
) -> Operand:
    """Writes `(x - mean) / sqrt(variance + epsilon)` over the axes, without the mean unless `centred`."""
    return _with_statistics(ctx, x, axes, centred, epsilon)[0]


def unit_length(ctx: RewriteContext, x: Operand, axis: int, *, is_l2: bool) -> Operand:
    """Divides by the L1 or L2 norm along an axis. Zeros stay zeros: their norm counts as 1."""
    total = ctx.with_axes("ReduceSum", ctx.op("Mul", x, x) if is_l2 else ctx.op("Abs", x), [axis])
    is_positive = ctx.cast(ctx.op("Greater", total, ctx.op("Neg", total)), ctx.dtype(ctx.y))
    total = ctx.op("Add", total, ctx.op("Add", ctx.op("Neg", is_positive), 1))
    return ctx.op("Div", x, ctx.op("Sqrt", total) if is_l2 else total)


def scaled(ctx: RewriteContext, x: Operand, scale: Operand, bias: Operand) -> Operand:
    """Writes `x * scale + bias`. The bias may be None."""
    y = ctx.op("Mul", x, scale)
    return y if bias is None else ctx.op("Add", y, bias)


@replaces("LayerNormalization RMSNormalization SimplifiedLayerNormalization")
def _layer(ctx: RewriteContext) -> list[Operand]:
    """Writes a layer or RMS normalisation with means.

        Before: LayerNormalization(x, s, b)
        After:  d / Sqrt(mean(d * d) + epsilon) * s + b, with d = x - mean(x)

        Before: RMSNormalization(x, s)
        After:  x / Sqrt(mean(x * x) + epsilon) * s

    Preconditions: none.
    """
    axes = list(range(ctx.axis(-1), ctx.rank(ctx.x)))
    y, mean, deviation = _with_statistics(ctx, ctx.x, axes, ctx.node.op == "LayerNormalization", 1e-5)
    inverse = ctx.op("Reciprocal", deviation) if len(ctx.node.outputs) > 2 else None
    return [scaled(ctx, y, ctx.input(1), ctx.node.input(2)), mean, inverse]


def _per_channel(ctx: NodeFacts, array: np.ndarray) -> np.ndarray:
    return np.repeat(array, ctx.size(ctx.x, 1) // array.size).reshape(1, -1, *[1] * (ctx.rank(ctx.x) - 2))


def _group_preconditions(ctx: NodeFacts) -> None:
    ctx.require_constant(*ctx.node.inputs[1:])
    ctx.require_static(ctx.x, 1)
    ctx.require_reshapable([0, *ctx.dims(ctx.x)[1:]])


@replaces("GroupNormalization InstanceNormalization", requires=_group_preconditions)
def _group(ctx: RewriteContext) -> Operand:
    """Writes a group or instance normalisation with means.

        Before: GroupNormalization(x, s, b)
        After:  Reshape(normalize(Reshape(x, [N, groups, -1]))) * s + b

    Preconditions:
    - The scale and the bias are constant.
    - The number of channels is static, and at most one spatial dimension is dynamic.
    """
    groups, sample = ctx.attribute("num_groups") or ctx.size(ctx.x, 1), product(ctx.dims(ctx.x)[1:])
    rows = ctx.reshape(ctx.x, [0, groups, sample and sample // groups])
    y = ctx.reshape(normalized(ctx, rows, [2]), [0, *ctx.dims(ctx.x)[1:]])
    return scaled(ctx, y, *(_per_channel(ctx, ctx.constant(ctx.input(k))) for k in (1, 2)))


def _batch_preconditions(ctx: NodeFacts) -> None:
    require(not ctx.attribute("training_mode"), "it is in training mode")
    ctx.require_constant(*ctx.node.inputs[1:])
    ctx.require_static(ctx.x, 1)


@replaces("BatchNormalization", requires=_batch_preconditions)
def _batch(ctx: RewriteContext) -> Operand:
    """Writes BatchNormalization as a scale and a shift.

        Before: BatchNormalization(x, s, b, mean, variance)
        After:  x * f + (b - mean * f), with f = s / sqrt(variance + epsilon)

    Preconditions:
    - The node is not in training mode, its parameters are constant, and the number of channels is static.
    """
    scale, bias, mean, variance = map(ctx.constant, ctx.node.reads[1:])
    factor = scale / np.sqrt(variance + ctx.attribute("epsilon"))
    return scaled(ctx, ctx.x, _per_channel(ctx, factor), _per_channel(ctx, bias - mean * factor))


@replaces("MeanVarianceNormalization")
def _mean_variance(ctx: RewriteContext) -> Operand:
    """Writes MeanVarianceNormalization with means.

        Before: MeanVarianceNormalization(x)
        After:  d / (Sqrt(mean(d * d)) + 1e-9), with d = x - mean(x)

    The standard's own body takes mean(x * x) - mean(x)^2, which cancels to noise on a bright image.

    Preconditions: none.
    """
    dtype, axes = ctx.dtype(ctx.x), ctx.attribute("axes")
    working = np.promote_types(dtype, np.float32)
    x = ctx.x if working == dtype else ctx.cast(ctx.x, working)
    centred = ctx.op("Sub", x, ctx.with_axes("ReduceMean", x, axes))
    deviation = ctx.op("Sqrt", ctx.with_axes("ReduceMean", ctx.op("Mul", centred, centred), axes))
    y = ctx.op("Div", centred, ctx.op("Add", deviation, np.array(1e-9, working)))
    return y if working == dtype else ctx.cast(y, dtype)


@replaces("LpNormalization")
def _lp(ctx: RewriteContext) -> Operand:
    """Writes LpNormalization with a sum and a division.

        Before: LpNormalization(x)
        After:  x / norm(x)

    Preconditions: none.
    """
    return unit_length(ctx, ctx.x, ctx.axis(), is_l2=ctx.attribute("p") == 2)


DECOMPOSITIONS = [_layer, _group, _batch, _mean_variance, _lp]
