"""Normalisation layers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


def _with_statistics(edit: Edit, x: Operand, axes: list[int], centred: bool, epsilon: float) -> list[Operand]:
    """The normalised values, their mean, and the deviation that they were divided by."""
    dtype = edit.dtype(edit.y)
    working = np.promote_types(dtype, np.float32)  # in float16, the square of 256 is infinite
    x = x if working == dtype else edit.cast(x, working)
    mean = edit.with_axes("ReduceMean", x, axes) if centred else None
    x = edit.op("Sub", x, mean) if centred else x
    variance = edit.with_axes("ReduceMean", edit.op("Mul", x, x), axes)
    deviation = edit.op("Sqrt", edit.op("Add", variance, np.array(edit.attribute("epsilon", epsilon), working)))
    y = edit.op("Div", x, deviation)
    return [y if working == dtype else edit.cast(y, dtype), mean, deviation]


def normalized(edit: Edit, x: Operand, axes: list[int], *, centred: bool = True, epsilon: float = 1e-5) -> Operand:
    return _with_statistics(edit, x, axes, centred, epsilon)[0]


def unit_length(edit: Edit, x: Operand, axis: int, *, is_l2: bool) -> Operand:
    """Zeros stay zeros: their norm counts as 1."""
    total = edit.with_axes("ReduceSum", edit.op("Mul", x, x) if is_l2 else edit.op("Abs", x), [axis])
    is_positive = edit.cast(edit.op("Greater", total, edit.op("Neg", total)), edit.dtype(edit.y))
    total = edit.op("Add", total, edit.op("Add", edit.op("Neg", is_positive), 1))
    return edit.op("Div", x, edit.op("Sqrt", total) if is_l2 else total)


def scaled(edit: Edit, x: Operand, scale: Operand, bias: Operand) -> Operand:
    y = edit.op("Mul", x, scale)
    return y if bias is None else edit.op("Add", y, bias)


def _layer(edit: Edit) -> list[Operand]:
    axes = list(range(edit.axis(-1), edit.rank(edit.x)))
    y, mean, deviation = _with_statistics(edit, edit.x, axes, edit.node.op == "LayerNormalization", 1e-5)
    inverse = edit.op("Reciprocal", deviation) if len(edit.node.outputs) > 2 else None
    return [scaled(edit, y, edit.input(1), edit.node.input(2)), mean, inverse]


def _per_channel(edit: Edit, array: np.ndarray) -> np.ndarray:
    return np.repeat(array, edit.size(edit.x, 1) // array.size).reshape(1, -1, *[1] * (edit.rank(edit.x) - 2))


def _group(edit: Edit) -> Operand:
    rows = edit.reshape(edit.x, [0, edit.attribute("num_groups") or edit.size(edit.x, 1), None])
    y = edit.reshape(normalized(edit, rows, [2]), [0, *edit.dims(edit.x)[1:]])
    return scaled(edit, y, *(_per_channel(edit, edit.constant(edit.input(k))) for k in (1, 2)))


def _batch(edit: Edit) -> Operand:
    require(not edit.attribute("training_mode"), "it is in training mode")
    scale, bias, mean, variance = map(edit.constant, edit.node.reads[1:])
    factor = scale / np.sqrt(variance + edit.attribute("epsilon"))
    return scaled(edit, edit.x, _per_channel(edit, factor), _per_channel(edit, bias - mean * factor))


def _lp(edit: Edit) -> Operand:
    return unit_length(edit, edit.x, edit.axis(), is_l2=edit.attribute("p") == 2)


DECOMPOSITIONS: dict[str, Replacement] = {
    "BatchNormalization": _batch,
    "GroupNormalization": _group,
    "InstanceNormalization": _group,
    "LayerNormalization": _layer,
    "LpNormalization": _lp,
    "RMSNormalization": _layer,
    "SimplifiedLayerNormalization": _layer,
}
