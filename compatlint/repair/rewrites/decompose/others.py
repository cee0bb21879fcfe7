"""Reductions, comparisons and rearrangements."""

from __future__ import annotations

import math
from functools import reduce

import ml_dtypes
import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.log_softmax_by_shift import log_of_sum
from compatlint.repair.rewrites.truncate_before_cast import truncated

_MAX_K = 32


def _axes(ctx: NodeFacts) -> list[int]:
    require(ctx.parameter("axes", 1) or not ctx.attribute("noop_with_empty_axes"))
    return ctx.parameter("axes", 1) or list(range(ctx.rank(ctx.x)))


def _norm_preconditions(ctx: NodeFacts) -> None:
    _axes(ctx)


@replaces("ReduceL1 ReduceL2 ReduceSumSquare", requires=_norm_preconditions)
def _norm(ctx: RewriteContext) -> Operand:
    """Writes ReduceL1, ReduceL2 or ReduceSumSquare with ReduceSum.

        Before: ReduceL1(x), ReduceL2(x)
        After:  ReduceSum(Abs(x)), Sqrt(ReduceSum(x * x))

    Preconditions:
    - The axes are constant, and the node reduces at least one.
    """
    terms = ctx.op("Abs", ctx.x) if ctx.node.op == "ReduceL1" else ctx.op("Mul", ctx.x, ctx.x)
    total = ctx.with_axes("ReduceSum", terms, _axes(ctx), keepdims=ctx.attribute("keepdims"))
    return ctx.op("Sqrt", total) if ctx.node.op == "ReduceL2" else total


@replaces("GlobalAveragePool GlobalMaxPool")
def _global_pool(ctx: RewriteContext) -> Operand:
    """Writes a global pooling as a reduction.

        Before: GlobalMaxPool(x), GlobalAveragePool(x)
        After:  ReduceMax(x), ReduceMean(x), over the spatial axes

    Preconditions: none.
    """
    return ctx.with_axes("ReduceMax" if "Max" in ctx.node.op else "ReduceMean", ctx.x, range(2, ctx.rank(ctx.x)))


@replaces("Mean Sum")
def _sum(ctx: RewriteContext) -> Operand:
    """Writes Sum or Mean with Add.

        Before: Sum(a, b, c), Mean(a, b, c)
        After:  a + b + c, (a + b + c) / 3

    Preconditions: none.
    """
    total = reduce(lambda a, b: ctx.op("Add", a, b), map(ctx.resolve, ctx.node.reads))
    return ctx.op("Div", total, len(ctx.node.inputs)) if ctx.node.op == "Mean" else total


@replaces("GreaterOrEqual LessOrEqual")
def _or_equal(ctx: RewriteContext) -> Operand:
    """Splits GreaterOrEqual or LessOrEqual into two comparisons.

        Before: a >= b
        After:  Or(a > b, a == b)

    Preconditions: none.
    """
    strict = ctx.op(ctx.node.op.removesuffix("OrEqual"), *ctx.node.reads)
    return ctx.op("Or", strict, ctx.op("Equal", *ctx.node.reads))


def _trilu_preconditions(ctx: NodeFacts) -> None:
    ctx.require_static(ctx.x, -2, -1)
    ctx.require_constant(ctx.node.input(1))


@replaces("Trilu", requires=_trilu_preconditions)
def _trilu(ctx: RewriteContext) -> Operand:
    """Writes Trilu with a constant mask.

        Before: Trilu(x, k)
        After:  Where(triangle, x, 0)

    Preconditions:
    - The last two dimensions are static, and k is constant.
    """
    keep = np.triu if ctx.attribute("upper") else np.tril
    mask = keep(np.ones(ctx.sizes(ctx.x, -2), bool), np.ravel(ctx.parameter("k", 1, 0))[0])
    return ctx.op("Where", mask.reshape([1] * (ctx.rank(ctx.x) - 2) + list(mask.shape)), ctx.x, 0)


def _positions_along(ctx: NodeFacts, axis: int, size: int, rank: int) -> np.ndarray:
    return np.arange(size, dtype=np.float32).reshape([size if k == axis else 1 for k in range(rank)])


def _hardmax_preconditions(ctx: NodeFacts) -> None:
    axis, rank = ctx.axis(), ctx.rank(ctx.x)
    require(ctx.opset >= 13 or axis == rank - 1)
    ctx.require_static(ctx.x, axis)


@replaces("Hardmax", requires=_hardmax_preconditions)
def _hardmax(ctx: RewriteContext) -> Operand:
    """Writes Hardmax with ArgMax.

        Before: Hardmax(x)
        After:  Cast(ArgMax(x) == [0, 1, 2, ...])

    Preconditions:
    - The axis has a static size. Before opset 13, it is the last.
    """
    axis, rank = ctx.axis(), ctx.rank(ctx.x)
    best = ctx.cast(ctx.op("ArgMax", ctx.x, axis=axis), np.float32)
    return ctx.cast(ctx.op("Equal", best, _positions_along(ctx, axis, ctx.size(ctx.x, axis), rank)), ctx.dtype(ctx.x))


def _top_k_preconditions(ctx: NodeFacts) -> None:
    axis = ctx.axis(-1)
    require(ctx.size(ctx.y, axis) <= _MAX_K, f"it takes the best {ctx.size(ctx.y, axis)}, and {_MAX_K} is the limit")
    dtype = ctx.dtype(ctx.x)
    require(dtype == np.float32 and ctx.attribute("largest", 1), "it does not take the largest of float32 values")
    ctx.require_static(ctx.x, axis)


@replaces("TopK", requires=_top_k_preconditions)
def _top_k(ctx: RewriteContext) -> list[Operand]:
    """Takes the largest element k times, and sets it to -inf after each.

        Before: TopK(x, 2)
        After:  Concat(ReduceMax(x), ReduceMax(x without the first)), and likewise with ArgMax

    A taken element ties with one that was -inf from the start, so among the largest, the first free one wins.

    Preconditions:
    - The node takes the largest of float32 values, along an axis of static size.
    - k is constant, and at most 32.
    """
    axis, dtype = ctx.axis(-1), ctx.dtype(ctx.x)
    positions = _positions_along(ctx, axis, ctx.size(ctx.x, axis), ctx.rank(ctx.x))
    x: Operand = ctx.x
    priorities: Operand = positions.size - positions  # zero once taken

    def at(index: Operand) -> Operand:
        return ctx.equals(ctx.cast(index, dtype), positions, dtype)

    values, indices = [], []
    for turn in range(ctx.size(ctx.y, axis)):
        values.append(ctx.with_axes("ReduceMax", x, [axis]))
        best = ctx.op("ArgMax", x, axis=axis)
        if turn:
            claims = ctx.op("Mul", ctx.op("Add", ctx.op("Mul", at(best), positions.size), 1), priorities)
            best = ctx.op("ArgMax", claims, axis=axis)
        indices.append(best)
        is_taken = at(best)
        is_free = ctx.op("Add", ctx.op("Neg", is_taken), 1)
        priorities = ctx.op("Mul", is_free, priorities)
        x = ctx.op("Min", x, ctx.op("Mul", ctx.op("Sub", is_free, is_taken), np.inf))
    return [ctx.concat(values, axis), ctx.concat(indices, axis)]


def _one_hot_preconditions(ctx: NodeFacts) -> None:
    ctx.require_constant(ctx.input(2))
    ctx.require_static(ctx.y, ctx.attribute("axis"))


@replaces("OneHot", requires=_one_hot_preconditions)
def _one_hot(ctx: RewriteContext) -> Operand:
    """Writes OneHot as a comparison with every position.

        Before: OneHot(i, depth, [off, on])
        After:  Where(i == [0, ..., depth - 1] or i == [-depth, ..., -1], on, off)

    Preconditions:
    - The depth and the two values are constant.
    """
    rank, (off, on) = ctx.rank(ctx.y), ctx.constant(ctx.input(2)).tolist()
    axis = ctx.attribute("axis") % rank
    positions = _positions_along(ctx, axis, ctx.size(ctx.y, axis), rank)
    whole = truncated(ctx, ctx.x) if ctx.dtype(ctx.x).kind == "f" else ctx.x
    index = ctx.with_axes("Unsqueeze", ctx.cast(whole, np.float32), [axis])
    if off or not math.isfinite(on):
        hits = (ctx.op("Equal", index, at) for at in (positions, positions - positions.size))
        return ctx.op("Where", ctx.op("Or", *hits), on, off)
    hits = (ctx.equals(index, at, ctx.dtype(ctx.y)) for at in (positions, positions - positions.size))
    return ctx.op("Mul", ctx.op("Add", *hits), on)


def _log_sum_exp_preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    _axes(ctx)


@replaces("ReduceLogSumExp", requires=_log_sum_exp_preconditions)
def _log_sum_exp(ctx: RewriteContext) -> Operand:
    """Writes ReduceLogSumExp in the form that does not overflow.

        Before: ReduceLogSumExp(x)
        After:  Log(ReduceSum(Exp(x - m))) + m, with m = ReduceMax(x)

    Where m is subtracted it is clipped, since infinity less infinity is NaN.

    Preconditions:
    - The input is a float. The axes are constant, and the node reduces at least one.
    """
    largest = float(np.finfo(ctx.dtype(ctx.x)).max)
    axes = _axes(ctx)
    maximum = ctx.with_axes("ReduceMax", ctx.x, axes)
    shifted = ctx.op("Sub", ctx.x, ctx.clip(maximum, -largest, largest))
    y = ctx.op("Add", log_of_sum(ctx, shifted, axes), maximum)
    return y if ctx.attribute("keepdims") else ctx.with_axes("Squeeze", y, axes)


def _shuffle_preconditions(ctx: NodeFacts) -> None:
    ctx.require_static(ctx.x, 1, 2, 3)


@replaces("DepthToSpace SpaceToDepth", requires=_shuffle_preconditions)
def _shuffle(ctx: RewriteContext) -> Operand:
    """Writes DepthToSpace or SpaceToDepth with a Transpose.

        Before: DepthToSpace(x)
        After:  Reshape(Transpose(Reshape(x, [N, block, block, C, H, W])))

    Preconditions:
    - Every dimension but the batch is static.
    """
    (channels, height, width), block = ctx.sizes(ctx.x, 1), ctx.attribute("blocksize")
    if ctx.node.op == "SpaceToDepth":
        parts, order = [channels, height // block, block, width // block, block], [0, 3, 5, 1, 2, 4]
    elif ctx.attribute("mode") == "CRD":
        parts, order = [channels // block**2, block, block, height, width], [0, 1, 4, 2, 5, 3]
    else:
        parts, order = [block, block, channels // block**2, height, width], [0, 3, 4, 1, 5, 2]
    return ctx.reshape(ctx.transpose(ctx.reshape(ctx.x, [0, *parts]), order), [0, *ctx.sizes(ctx.y, 1)])


@replaces("CastLike")
def _cast_like(ctx: RewriteContext) -> Operand:
    """Writes CastLike with Cast.

        Before: CastLike(x, like)
        After:  Cast(x, type of like)

    Preconditions: none.
    """
    return ctx.x if ctx.dtype(ctx.x) == ctx.dtype(ctx.y) else ctx.cast(ctx.x, ctx.dtype(ctx.y))


def _is_inf_preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("detect_positive") or ctx.attribute("detect_negative"))


@replaces("IsInf", requires=_is_inf_preconditions)
def _is_inf(ctx: RewriteContext) -> Operand:
    """Writes IsInf as a comparison.

        Before: IsInf(x)
        After:  Abs(x) > largest finite value

    Preconditions:
    - The node detects at least one sign.
    """
    return ctx.op("Greater", _signed(ctx), np.array(ml_dtypes.finfo(ctx.dtype(ctx.x)).max))


@replaces("IsNaN")
def _is_nan(ctx: RewriteContext) -> Operand:
    """Writes IsNaN as a comparison.

        Before: IsNaN(x)
        After:  Not(x == x)

    Preconditions: none.
    """
    return ctx.op("Not", ctx.op("Equal", ctx.x, ctx.x))


@replaces("Reciprocal")
def _reciprocal(ctx: RewriteContext) -> Operand:
    """Writes Reciprocal with Pow.

        Before: Reciprocal(x)
        After:  Pow(x, -1)

    Preconditions: none.
    """
    return ctx.op("Pow", ctx.x, -1)


def _signed(ctx: RewriteContext) -> Operand:
    """The input, turned so that the infinities which IsInf looks for are positive."""
    positive, negative = ctx.attribute("detect_positive"), ctx.attribute("detect_negative")
    return ctx.op("Abs" if positive else "Neg", ctx.x) if negative else ctx.x


DECOMPOSITIONS = [
    _cast_like,
    _shuffle,
    _global_pool,
    _or_equal,
    _hardmax,
    _is_inf,
    _is_nan,
    _sum,
    _one_hot,
    _reciprocal,
    _norm,
    _log_sum_exp,
    _top_k,
    _trilu,
]
