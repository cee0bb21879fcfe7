"""Finds the contradictions between a node's inputs that onnx's own inference misses."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.model.types import Type

Data = list[np.ndarray | None]


def _differ(a: object, b: object) -> bool:
    return isinstance(a, int) and isinstance(b, int) and a != b


def _convolution(node: Node, inputs: list[Type], _: Data, __: list[Type]) -> str | None:
    data, weight = inputs[0].shape, inputs[1].shape
    if data is None or weight is None:
        return None
    if len(data) != len(weight) or len(data) < 3:
        return f"the weight has rank {len(weight)} and the input rank {len(data)}; they must be equal, and at least 3"
    expected = weight[0] if node.op == "ConvTranspose" else weight[1]
    if node.op == "Conv" and isinstance(expected, int):
        expected *= node.attribute("group")
    return f"the input has {data[1]} channels and the weight expects {expected}" if _differ(data[1], expected) else None


def _reshape(_: Node, inputs: list[Type], __: Data, outputs: list[Type]) -> str | None:
    before, after = inputs[0].sizes, outputs[0].sizes
    if before is None or after is None or math.prod(before) == math.prod(after):
        return None
    return f"{math.prod(before)} elements cannot be reshaped to {list(after)}"


def _slice(_: Node, inputs: list[Type], __: Data, ___: list[Type]) -> str | None:
    for name, known in zip(("starts", "ends", "axes", "steps"), inputs[1:], strict=False):
        if known.shape is not None and len(known.shape) != 1:
            return f"{name} has rank {len(known.shape)}, and must be a vector"
    return None


def _per_channel(node: Node, inputs: list[Type], _: Data, __: list[Type]) -> str | None:
    data, scale = inputs[0].shape, inputs[1].shape
    if data is None or scale is None or len(scale) != 1 or not node.attribute("spatial", 1):
        return None
    return f"the input has {data[1]} channels and the scale {scale[0]}" if _differ(data[1], scale[0]) else None


def _recurrent(_: Node, inputs: list[Type], __: Data, ___: list[Type]) -> str | None:
    data, weight = inputs[0].shape, inputs[1].shape
    if data is None or weight is None or not _differ(data[2], weight[2]):
        return None
    return f"the input has {data[2]} features and the weight expects {weight[2]}"


def _gemm(node: Node, inputs: list[Type], _: Data, __: list[Type]) -> str | None:
    a, b = inputs[0].shape, inputs[1].shape
    if a is None or b is None or len(a) != 2 or len(b) != 2:
        return None
    left, right = a[0 if node.attribute("transA") else 1], b[1 if node.attribute("transB") else 0]
    return f"the inner sizes {left} and {right} differ" if _differ(left, right) else None


_CHECKS: dict[str, Callable[[Node, list[Type], Data, list[Type]], str | None]] = {
    "Conv": _convolution,
    "ConvTranspose": _convolution,
    "BatchNormalization": _per_channel,
    "InstanceNormalization": _per_channel,
    **dict.fromkeys(operators.RECURRENT, _recurrent),
    "Slice": _slice,
    "Gemm": _gemm,
    "Reshape": _reshape,
}
_NEEDS_A_WHOLE_WINDOW = operators.WINDOWED - {"ConvTranspose"}


def contradiction(node: Node, inputs: list[Type], data: Data, outputs: list[Type]) -> str | None:
    """Says why a node cannot take its inputs, or returns None."""
    check = _CHECKS.get(node.op)
    try:
        problem = check(node, inputs, data, outputs) if check else None
    except (IndexError, TypeError):  # a malformed node, which onnx's inference reports in better words
        return None
    if not problem and node.op in _NEEDS_A_WHOLE_WINDOW and outputs:
        is_empty = 0 in (inputs[0].shape or ())
        if not is_empty and any(isinstance(d, int) and d <= 0 for d in outputs[0].shape or ()):
            return "the window is larger than the padded input"
    return problem


def index_out_of_range(node: Node, data: Type, indices: np.ndarray) -> str | None:
    """Says which axis a Gather, GatherElements or GatherND with these indices overruns, or returns None."""
    if data.shape is None or not indices.size or indices.dtype.kind not in "iu":
        return None
    if node.op == "GatherND":
        sizes, columns = data.shape[node.attribute("batch_dims", 0) :], list(np.atleast_1d(indices).T)
    else:
        sizes, columns = data.shape[node.attribute("axis") :][:1], [indices]
    for size, column in zip(sizes, columns, strict=False):
        if isinstance(size, int) and not -size <= int(column.min()) <= int(column.max()) < size:
            return f"an index is out of range for an axis of {size}"
    return None
