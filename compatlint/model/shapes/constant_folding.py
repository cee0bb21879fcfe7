"""Evaluates the arithmetic on small tensors with which exporters compute shapes.

onnx's own data propagation stops at Div, Where and the like, and its reference evaluator takes longer to import than a
whole check takes to run.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import onnx

from compatlint.model import operators
from compatlint.model.graph import Node


def _axes(node: Node, axes: np.ndarray | None) -> tuple[int, ...] | None:
    listed = node.attribute("axes") if axes is None else axes.reshape(-1).tolist()
    return None if listed is None else tuple(listed)


def _slice(node: Node, data: np.ndarray, *bounds: np.ndarray | None) -> np.ndarray:
    lists = [None if b is None else b.tolist() for b in bounds] or map(node.attribute, ("starts", "ends", "axes"))
    padded: list[Any] = [*lists, None, None]
    starts, ends, axes, steps = padded[:4]
    index: list[Any] = [slice(None)] * data.ndim
    for k, axis in enumerate(axes or range(len(starts))):
        index[axis] = slice(starts[k], ends[k], steps[k] if steps else 1)
    return data[tuple(index)]


def _divide(_: Node, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a / b if a.dtype.kind == "f" else np.sign(a) * np.sign(b) * (abs(a) // abs(b))


def _fill(node: Node, shape: np.ndarray) -> np.ndarray:
    value = node.attribute("value")
    return np.full(shape, 0 if value is None else onnx.numpy_helper.to_array(value).item())


def _split(node: Node, data: np.ndarray, sizes: np.ndarray | None = None) -> list[np.ndarray]:
    axis = node.attribute("axis")
    listed = node.attribute("split") if sizes is None else sizes.tolist()
    listed = listed or [math.ceil(data.shape[axis] / len(node.outputs))] * len(node.outputs)
    return np.split(data, np.cumsum(listed[:-1]), axis)


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda node, data, axes=None: function(data, _axes(node, axes) or None)


def _elementwise(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _, *arrays: function(*arrays)


# Results are cast and reshaped to the inferred type afterwards, so many operators have nothing left to do.
_SAME_ELEMENTS = operators.RESHAPING | {"Cast", "CastLike"}
_NUMPY: dict[str, Callable[..., Any]] = {
    "Abs": np.abs, "Add": np.add, "And": np.logical_and, "Ceil": np.ceil, "Equal": np.equal, "Floor": np.floor,
    "Greater": np.greater, "GreaterOrEqual": np.greater_equal, "Less": np.less, "LessOrEqual": np.less_equal,
    "Mul": np.multiply, "Neg": np.negative, "Not": np.logical_not, "Or": np.logical_or, "Pow": np.power,
    "Range": np.arange, "Reciprocal": np.reciprocal, "Round": np.rint, "Sqrt": np.sqrt, "Sub": np.subtract,
    "Tile": np.tile, "Where": np.where,
}  # fmt: skip
OPERATORS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(_SAME_ELEMENTS, lambda _, data, *__: data),
    **{op: _elementwise(function) for op, function in _NUMPY.items()},
    "Concat": lambda node, *arrays: np.concatenate(arrays, node.attribute("axis")),
    "ConstantOfShape": _fill,
    "Div": _divide,
    "Expand": lambda _, data, shape: np.broadcast_to(data, np.broadcast_shapes(data.shape, tuple(shape))),
    "Gather": lambda node, data, indices: np.take(data, indices, node.attribute("axis")),
    "Max": lambda _, *arrays: reduce(np.maximum, arrays),
    "Min": lambda _, *arrays: reduce(np.minimum, arrays),
    "Mod": lambda node, a, b: np.fmod(a, b) if node.attribute("fmod") else np.mod(a, b),
    "ReduceMax": _reduction(np.max),
    "ReduceMin": _reduction(np.min),
    "ReduceProd": _reduction(np.prod),
    "ReduceSum": _reduction(np.sum),
    "Slice": _slice,
    "Split": _split,
    "Transpose": lambda node, data: np.transpose(data, node.attribute("perm")),
}


def evaluate(node: Node, inputs: list[np.ndarray | None], types: list[tuple[int, tuple[int, ...]]]) -> list[np.ndarray]:
    """Computes a node's outputs, given each one's element type and shape. Returns none if NumPy fails."""
    try:
        with np.errstate(all="ignore"):
            outputs = OPERATORS[node.op](node, *inputs)
            return [
                np.asarray(array).astype(onnx.helper.tensor_dtype_to_np_dtype(dtype)).reshape(shape)
                for array, (dtype, shape) in zip(
                    outputs if isinstance(outputs, list) else [outputs], types, strict=True
                )
            ]
    except (ValueError, TypeError, IndexError, KeyError, ArithmeticError, MemoryError):
        return []
