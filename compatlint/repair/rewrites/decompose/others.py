"""Reductions, comparisons and rearrangements."""

from __future__ import annotations

import math
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.truncate_before_cast import truncated

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_K = 32


def _axes(edit: Edit) -> list[int]:
    require(edit.parameter("axes", 1) or not edit.attribute("noop_with_empty_axes"))
    return edit.parameter("axes", 1) or list(range(edit.rank(edit.x)))


def _summed(edit: Edit, x: Operand) -> Operand:
    return edit.with_axes("ReduceSum", x, _axes(edit), keepdims=edit.attribute("keepdims"))


def _global_pool(edit: Edit) -> Operand:
    return edit.with_axes("ReduceMax" if "Max" in edit.node.op else "ReduceMean", edit.x, range(2, edit.rank(edit.x)))


def _pairwise(edit: Edit, op: str) -> Operand:
    return reduce(lambda a, b: edit.op(op, a, b), map(edit.resolve, edit.node.reads))


def _trilu(edit: Edit) -> Operand:
    keep = np.triu if edit.attribute("upper") else np.tril
    mask = keep(np.ones(edit.sizes(edit.x, -2), bool), np.ravel(edit.parameter("k", 1, 0))[0])
    return edit.op("Where", mask.reshape([1] * (edit.rank(edit.x) - 2) + list(mask.shape)), edit.x, 0)


def _positions_along(edit: Edit, axis: int, size: int, rank: int) -> np.ndarray:
    return np.arange(size, dtype=np.float32).reshape([size if k == axis else 1 for k in range(rank)])


def _hardmax(edit: Edit) -> Operand:
    axis, rank = edit.axis(), edit.rank(edit.x)
    require(edit.opset >= 13 or axis == rank - 1)
    best = edit.cast(edit.op("ArgMax", edit.x, axis=axis), np.float32)
    return edit.cast(
        edit.op("Equal", best, _positions_along(edit, axis, edit.size(edit.x, axis), rank)), edit.dtype(edit.x)
    )


def _top_k(edit: Edit) -> list[Operand]:
    """Takes the best element k times, and sinks it after each.

    A sunk element ties with one that was -inf from the start, so where the best is taken, the first free one wins.
    """
    axis, dtype = edit.axis(-1), edit.dtype(edit.x)
    require(
        edit.size(edit.y, axis) <= _MAX_K, f"it takes the best {edit.size(edit.y, axis)}, and {_MAX_K} is the limit"
    )
    require(dtype == np.float32 and edit.attribute("largest", 1), "it does not take the largest of float32 values")
    positions = _positions_along(edit, axis, edit.size(edit.x, axis), edit.rank(edit.x))
    x: Operand = edit.x
    priorities: Operand = positions.size - positions  # zero once taken

    def at(index: Operand) -> Operand:
        return edit.equals(edit.cast(index, dtype), positions, dtype)

    values, indices = [], []
    for turn in range(edit.size(edit.y, axis)):
        values.append(edit.with_axes("ReduceMax", x, [axis]))
        best = edit.op("ArgMax", x, axis=axis)
        if turn:
            claims = edit.op("Mul", edit.op("Add", edit.op("Mul", at(best), positions.size), 1), priorities)
            best = edit.op("ArgMax", claims, axis=axis)
        indices.append(best)
        is_taken = at(best)
        is_free = edit.op("Add", edit.op("Neg", is_taken), 1)
        priorities = edit.op("Mul", is_free, priorities)
        x = edit.op("Min", x, edit.op("Mul", edit.op("Sub", is_free, is_taken), np.inf))
    return [edit.concat(values, axis), edit.concat(indices, axis)]


def _one_hot(edit: Edit) -> Operand:
    rank, (off, on) = edit.rank(edit.y), edit.constant(edit.input(2)).tolist()
    axis = edit.attribute("axis") % rank
    positions = _positions_along(edit, axis, edit.size(edit.y, axis), rank)
    whole = truncated(edit, edit.x) if edit.dtype(edit.x).kind == "f" else edit.x
    index = edit.with_axes("Unsqueeze", edit.cast(whole, np.float32), [axis])
    if off or not math.isfinite(on):
        hits = (edit.op("Equal", index, at) for at in (positions, positions - positions.size))
        return edit.op("Where", edit.op("Or", *hits), on, off)
    hits = (edit.equals(index, at, edit.dtype(edit.y)) for at in (positions, positions - positions.size))
    return edit.op("Mul", edit.op("Add", *hits), on)


def _log_sum_exp(edit: Edit) -> Operand:
    """The standard's own definition overflows. The shift is clipped, since infinity less infinity is NaN."""
    largest = float(np.finfo(edit.dtype(edit.x)).max) if edit.dtype(edit.x).kind == "f" else 0
    require(largest, "its input is no float")
    axes = _axes(edit)
    shift = edit.clip(edit.with_axes("ReduceMax", edit.x, axes), -largest, largest)
    total = edit.with_axes("ReduceSum", edit.op("Exp", edit.op("Sub", edit.x, shift)), axes)
    y = edit.op("Add", edit.op("Log", total), shift)
    return y if edit.attribute("keepdims") else edit.with_axes("Squeeze", y, axes)


def _shuffle(edit: Edit) -> Operand:
    (channels, height, width), block = edit.sizes(edit.x, 1), edit.attribute("blocksize")
    if edit.node.op == "SpaceToDepth":
        parts, order = [channels, height // block, block, width // block, block], [0, 3, 5, 1, 2, 4]
    elif edit.attribute("mode") == "CRD":
        parts, order = [channels // block**2, block, block, height, width], [0, 1, 4, 2, 5, 3]
    else:
        parts, order = [block, block, channels // block**2, height, width], [0, 3, 4, 1, 5, 2]
    return edit.reshape(edit.transpose(edit.reshape(edit.x, [0, *parts]), order), [0, *edit.sizes(edit.y, 1)])


DECOMPOSITIONS: dict[str, Replacement] = {
    "CastLike": lambda edit: (
        edit.x if edit.dtype(edit.x) == edit.dtype(edit.y) else edit.cast(edit.x, edit.dtype(edit.y))
    ),
    "DepthToSpace": _shuffle,
    "GlobalAveragePool": _global_pool,
    "GlobalMaxPool": _global_pool,
    "GreaterOrEqual": lambda edit: edit.op(
        "Or", edit.op("Greater", *edit.node.reads), edit.op("Equal", *edit.node.reads)
    ),
    "Hardmax": _hardmax,
    "IsInf": lambda edit: edit.op("Greater", _signed(edit), np.array(np.finfo(edit.dtype(edit.x)).max)),
    "IsNaN": lambda edit: edit.op("Not", edit.op("Equal", edit.x, edit.x)),
    "LessOrEqual": lambda edit: edit.op("Or", edit.op("Less", *edit.node.reads), edit.op("Equal", *edit.node.reads)),
    "Mean": lambda edit: edit.op("Div", _pairwise(edit, "Add"), len(edit.node.inputs)),
    "OneHot": _one_hot,
    "Reciprocal": lambda edit: edit.op("Pow", edit.x, -1),
    "ReduceL1": lambda edit: _summed(edit, edit.op("Abs", edit.x)),
    "ReduceL2": lambda edit: edit.op("Sqrt", _summed(edit, edit.op("Mul", edit.x, edit.x))),
    "ReduceLogSumExp": _log_sum_exp,
    "ReduceSumSquare": lambda edit: _summed(edit, edit.op("Mul", edit.x, edit.x)),
    "SpaceToDepth": _shuffle,
    "Sum": lambda edit: _pairwise(edit, "Add"),
    "TopK": _top_k,
    "Trilu": _trilu,
}


def _signed(edit: Edit) -> Operand:
    """The input, turned so that the infinities which IsInf looks for are positive."""
    positive, negative = edit.attribute("detect_positive"), edit.attribute("detect_negative")
    require(positive or negative)
    return edit.op("Abs" if positive else "Neg", edit.x) if negative else edit.x
