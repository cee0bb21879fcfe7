"""Reductions, comparisons and rearrangements."""

from __future__ import annotations

import math
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.truncate_before_cast import truncated

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_K = 32


def _axes(ctx: RewriteContext) -> list[int]:
    require(ctx.parameter("axes", 1) or not ctx.attribute("noop_with_empty_axes"))
    return ctx.parameter("axes", 1) or list(range(ctx.rank(ctx.x)))


def _summed(ctx: RewriteContext, x: Operand) -> Operand:
    return ctx.with_axes("ReduceSum", x, _axes(ctx), keepdims=ctx.attribute("keepdims"))


def _global_pool(ctx: RewriteContext) -> Operand:
    return ctx.with_axes("ReduceMax" if "Max" in ctx.node.op else "ReduceMean", ctx.x, range(2, ctx.rank(ctx.x)))


def _pairwise(ctx: RewriteContext, op: str) -> Operand:
    return reduce(lambda a, b: ctx.op(op, a, b), map(ctx.resolve, ctx.node.reads))


def _trilu(ctx: RewriteContext) -> Operand:
    keep = np.triu if ctx.attribute("upper") else np.tril
    mask = keep(np.ones(ctx.sizes(ctx.x, -2), bool), np.ravel(ctx.parameter("k", 1, 0))[0])
    return ctx.op("Where", mask.reshape([1] * (ctx.rank(ctx.x) - 2) + list(mask.shape)), ctx.x, 0)


def _positions_along(ctx: RewriteContext, axis: int, size: int, rank: int) -> np.ndarray:
    return np.arange(size, dtype=np.float32).reshape([size if k == axis else 1 for k in range(rank)])


def _hardmax(ctx: RewriteContext) -> Operand:
    axis, rank = ctx.axis(), ctx.rank(ctx.x)
    require(ctx.opset >= 13 or axis == rank - 1)
    best = ctx.cast(ctx.op("ArgMax", ctx.x, axis=axis), np.float32)
    return ctx.cast(ctx.op("Equal", best, _positions_along(ctx, axis, ctx.size(ctx.x, axis), rank)), ctx.dtype(ctx.x))


def _top_k(ctx: RewriteContext) -> list[Operand]:
    """Takes the best element k times, and sinks it after each.

    A sunk element ties with one that was -inf from the start, so where the best is taken, the first free one wins.
    """
    axis, dtype = ctx.axis(-1), ctx.dtype(ctx.x)
    require(ctx.size(ctx.y, axis) <= _MAX_K, f"it takes the best {ctx.size(ctx.y, axis)}, and {_MAX_K} is the limit")
    require(dtype == np.float32 and ctx.attribute("largest", 1), "it does not take the largest of float32 values")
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


def _one_hot(ctx: RewriteContext) -> Operand:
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


def _log_sum_exp(ctx: RewriteContext) -> Operand:
    """The standard's own definition overflows. The shift is clipped, since infinity less infinity is NaN."""
    largest = float(np.finfo(ctx.dtype(ctx.x)).max) if ctx.dtype(ctx.x).kind == "f" else 0
    require(largest, "its input is no float")
    axes = _axes(ctx)
    shift = ctx.clip(ctx.with_axes("ReduceMax", ctx.x, axes), -largest, largest)
    total = ctx.with_axes("ReduceSum", ctx.op("Exp", ctx.op("Sub", ctx.x, shift)), axes)
    y = ctx.op("Add", ctx.op("Log", total), shift)
    return y if ctx.attribute("keepdims") else ctx.with_axes("Squeeze", y, axes)


def _shuffle(ctx: RewriteContext) -> Operand:
    (channels, height, width), block = ctx.sizes(ctx.x, 1), ctx.attribute("blocksize")
    if ctx.node.op == "SpaceToDepth":
        parts, order = [channels, height // block, block, width // block, block], [0, 3, 5, 1, 2, 4]
    elif ctx.attribute("mode") == "CRD":
        parts, order = [channels // block**2, block, block, height, width], [0, 1, 4, 2, 5, 3]
    else:
        parts, order = [block, block, channels // block**2, height, width], [0, 3, 4, 1, 5, 2]
    return ctx.reshape(ctx.transpose(ctx.reshape(ctx.x, [0, *parts]), order), [0, *ctx.sizes(ctx.y, 1)])


DECOMPOSITIONS: dict[str, Replacement] = {
    "CastLike": lambda ctx: ctx.x if ctx.dtype(ctx.x) == ctx.dtype(ctx.y) else ctx.cast(ctx.x, ctx.dtype(ctx.y)),
    "DepthToSpace": _shuffle,
    "GlobalAveragePool": _global_pool,
    "GlobalMaxPool": _global_pool,
    "GreaterOrEqual": lambda ctx: ctx.op("Or", ctx.op("Greater", *ctx.node.reads), ctx.op("Equal", *ctx.node.reads)),
    "Hardmax": _hardmax,
    "IsInf": lambda ctx: ctx.op("Greater", _signed(ctx), np.array(np.finfo(ctx.dtype(ctx.x)).max)),
    "IsNaN": lambda ctx: ctx.op("Not", ctx.op("Equal", ctx.x, ctx.x)),
    "LessOrEqual": lambda ctx: ctx.op("Or", ctx.op("Less", *ctx.node.reads), ctx.op("Equal", *ctx.node.reads)),
    "Mean": lambda ctx: ctx.op("Div", _pairwise(ctx, "Add"), len(ctx.node.inputs)),
    "OneHot": _one_hot,
    "Reciprocal": lambda ctx: ctx.op("Pow", ctx.x, -1),
    "ReduceL1": lambda ctx: _summed(ctx, ctx.op("Abs", ctx.x)),
    "ReduceL2": lambda ctx: ctx.op("Sqrt", _summed(ctx, ctx.op("Mul", ctx.x, ctx.x))),
    "ReduceLogSumExp": _log_sum_exp,
    "ReduceSumSquare": lambda ctx: _summed(ctx, ctx.op("Mul", ctx.x, ctx.x)),
    "SpaceToDepth": _shuffle,
    "Sum": lambda ctx: _pairwise(ctx, "Add"),
    "TopK": _top_k,
    "Trilu": _trilu,
}


def _signed(ctx: RewriteContext) -> Operand:
    """The input, turned so that the infinities which IsInf looks for are positive."""
    positive, negative = ctx.attribute("detect_positive"), ctx.attribute("detect_negative")
    require(positive or negative)
    return ctx.op("Abs" if positive else "Neg", ctx.x) if negative else ctx.x
