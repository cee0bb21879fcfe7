"""Output shapes as formulas, for the operators at which onnx's inference loses track of a dynamic dimension."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import zip_longest
from typing import Any

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.algebra import (
    Size,
    broadcast,
    ceiling,
    exceeds,
    floor,
    maximum,
    minimum,
    quotient,
    unknown,
)
from compatlint.model.shapes.symbolic_values import exact

Dims = Sequence[Size | None]  # None for a size of which nothing is proved

_ENDLESS = 2**31 - 1  # a bound with which exporters mean "to the end"


class NoFormulaError(Exception):
    """Too little is known of the node's inputs."""


@dataclass
class Operands:
    """What is proved of one node's inputs."""

    node: Node
    dims_of: Callable[[Value | None], list[Size] | None]
    elements_of: Callable[[Value | None], np.ndarray | None]

    def dims(self, index: int) -> list[Size]:
        """Returns the dimensions of an input. Like the other methods, raises NoFormulaError if too little is known."""
        if (dims := self.dims_of(self.node.input(index))) is None:
            raise NoFormulaError
        return dims

    def all_dims(self) -> list[list[Size]]:
        """Returns the dimensions of every input."""
        return [self.dims(index) for index in range(len(self.node.inputs))]

    def listed(self, index: int, attribute: str = "") -> list[Any]:
        """Returns the elements of an input, or of the attribute that older opsets have in its place."""
        if not (value := self.node.input(index)):
            return list(self.node.attribute(attribute, []))
        if (elements := self.elements_of(value)) is None:
            raise NoFormulaError
        return list(elements.reshape(-1).tolist())

    def numbers(self, index: int, attribute: str = "") -> list[int]:
        """Returns the same as `listed`, provided that every element is a known integer."""
        elements = self.listed(index, attribute)
        if not all(isinstance(element, int) for element in elements):
            raise NoFormulaError
        return elements


def _broadcast(*shapes: Sequence[Size]) -> list[Size]:
    return [reduce(broadcast, sizes) for sizes in zip_longest(*map(reversed, shapes), fillvalue=1)][::-1]


def _matmul(operands: Operands) -> Dims:
    a, b = operands.dims(0), operands.dims(3 if operands.node.op == "QLinearMatMul" else 1)
    return _broadcast(a[:-2], b[:-2]) + a[-2:-1] + b[1:][-1:]


def _einsum(operands: Operands) -> Dims:
    inputs, arrow, output = operands.node.attribute("equation", "").replace(" ", "").replace("...", ".").partition("->")
    if not arrow:
        raise NoFormulaError
    sizes: dict[str, list[Size]] = {}
    for labels, dims in zip(inputs.split(","), operands.all_dims(), strict=True):
        for label in labels:
            count = len(dims) - len(labels.partition(".")[2]) if label == "." else 1
            sizes[label] = _broadcast(sizes.get(label, []), dims[:count])
            del dims[:count]
    return [size for label in output for size in sizes.get(label, [])]


def _concat(operands: Operands) -> Dims:
    shapes, axis = operands.all_dims(), operands.node.attribute("axis")
    dims: list[Size | None] = [None] * len(shapes[0])
    dims[axis] = sum(shape[axis] for shape in shapes)
    return dims


def _flatten(operands: Operands) -> Dims:
    dims, axis = operands.dims(0), operands.node.attribute("axis")
    return [math.prod(dims[:axis]), math.prod(dims[axis:])]  # type: ignore[arg-type]


def _reshape(operands: Operands) -> Dims:
    before, target = operands.dims(0), operands.listed(1, "shape")
    least = int(all(exceeds(size, 0) for size in before))
    dims: list[Any] = []
    for k, size in enumerate(target):
        copied = before[k] if k < len(before) and not operands.node.attribute("allowzero") else size
        if not exceeds(size, -1):
            dims.append(None)
        elif size in (0, copied) or exceeds(size, 0):
            dims.append(copied if size == 0 else size)
        else:  # it may turn out to be 0, which copies
            dims.append(unknown(("reshaped", size, copied), int(exceeds(copied, 0)), below=[size]))
    if dims.count(None) == 1:
        dims[dims.index(None)] = _remaining(before, [size for size in dims if size is not None], target, least)
    return [unknown(low=least) if size is None else size for size in dims]


def _remaining(before: list[Any], others: list[Any], target: list[Any], least: int) -> Size | None:
    """The size that keeps the number of elements. With -1 no other size may be 0, so cancelling is always right."""
    if -1 not in target and not least:
        return None
    before, divisors = before.copy(), []
    for size in others:
        if size in before:
            before.remove(size)
        else:
            divisors.append(size)
    count, divisor = math.prod(before), math.prod(divisors)
    size = quotient(count, divisor)
    return unknown(("share", count, divisor), least) if size is None else size


def _slice(operands: Operands) -> Dims:
    dims: list[Any] = operands.dims(0)
    starts, ends = operands.listed(1, "starts"), operands.listed(2, "ends")
    axes, steps = operands.numbers(3, "axes") or range(len(starts)), operands.numbers(4) or [1] * len(starts)
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        size = dims[axis]
        if step > 0:
            first, last = _position(start, size, 0, size), _position(end, size, 0, size)
        else:  # runtimes disagree on an endless end when going backwards
            first = _position(start, size, 0, size - 1)
            last = None if isinstance(end, int) and end >= _ENDLESS else _position(end, size, -1, size - 1)
        if first is None or last is None:
            dims[axis] = unknown(("slice", size, start, end, step), 0, above=[size])
        else:
            dims[axis] = maximum(0, ceiling(last - first, step))
    return dims


def _position(index: Size, size: Size, low: Size, high: Size) -> Size | None:
    if isinstance(index, int) and abs(index) >= _ENDLESS:
        return high if index > 0 else minimum(low, high)
    if exceeds(index, -1):
        return minimum(index, high)
    return minimum(maximum(index + size, low), high) if exceeds(-index, 0) else None


def _pad(operands: Operands) -> Dims:
    dims, pads = operands.dims(0), operands.listed(1, "pads")
    axes = operands.numbers(3) or range(len(dims))
    for axis, before, after in zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True):
        dims[axis] += before + after
    return dims


def _windows(operands: Operands) -> Dims:
    node, dims = operands.node, operands.dims(0)
    rank, padding = len(dims) - 2, node.attribute("auto_pad")
    kernel = node.attribute("kernel_shape") or operands.dims(3 if node.op == "QLinearConv" else 1)[2:]
    strides, dilations = (node.attribute(name) or [1] * rank for name in ("strides", "dilations"))
    pads, extra = node.attribute("pads") or [0] * 2 * rank, node.attribute("output_padding") or [0] * rank
    if node.given("output_shape") or (padding != "NOTSET" and (any(pads) or node.attribute("ceil_mode"))):
        raise NoFormulaError
    sizes: list[Size | None] = []
    for k, size in enumerate(dims[2:]):
        span, padded, stride = (kernel[k] - 1) * dilations[k] + 1, pads[k] + pads[k + rank], strides[k]
        if node.op == "ConvTranspose":
            grown = stride * (size - 1) + extra[k] + span - padded
            sizes.append(None if padding.startswith("SAME") else maximum(1, grown))
        elif padding.startswith("SAME"):
            sizes.append(ceiling(size, stride) if dilations[k] == 1 else None)
        else:
            count = (ceiling if node.attribute("ceil_mode") else floor)(size + padded - span, stride) + 1
            if node.attribute("ceil_mode"):  # no window starts in the padding at the end
                count = minimum(count, ceiling(size + pads[k], stride))
            sizes.append(maximum(1, count) if exceeds(size, 0) else count if span == padded + 1 else None)
    return [None, None, *sizes]


def _resize(operands: Operands) -> Dims:
    node = operands.node
    dims: list[Any] = operands.dims(0)
    axes = node.attribute("axes") or range(len(dims))
    if node.input(3) and (sizes := operands.listed(3)):
        is_kept = node.attribute("keep_aspect_ratio_policy", "stretch") == "stretch"
        for axis, size in zip(axes, sizes, strict=True):
            dims[axis] = size if is_kept else None
        return dims
    if node.attribute("coordinate_transformation_mode") == "tf_crop_and_resize":
        raise NoFormulaError
    for axis, scale in zip(axes, operands.listed(2 if node.opset >= 11 else 1, "scales"), strict=True):
        if isinstance(scale, float):
            factor = exact(scale)
            dims[axis] = unknown(("scaled", dims[axis], scale), 0) if factor is None else floor(dims[axis] * factor)
        else:
            dims[axis] = None
    return dims


def _range(operands: Operands) -> Dims:
    start, limit, delta = (exact(operands.listed(k)[0]) for k in range(3))
    if start is None or limit is None or delta is None or (count := quotient(limit - start, delta)) is None:
        raise NoFormulaError
    return [maximum(0, ceiling(count))]


def _blocks(operands: Operands) -> Dims:
    block, (batch, channels, *sizes) = operands.node.attribute("blocksize"), operands.dims(0)
    if operands.node.op == "DepthToSpace":
        return [batch, quotient(channels, block * block), *(size * block for size in sizes)]
    return [batch, channels * block * block, *(quotient(size, block) for size in sizes)]


def _top_k(operands: Operands) -> list[Dims]:
    dims = operands.dims(0)
    dims[operands.node.attribute("axis")] = operands.listed(1)[0]
    return [dims, dims]


def _split(operands: Operands) -> list[Dims]:
    dims, count = operands.dims(0), len(operands.node.outputs)
    axis = operands.node.attribute("axis") % len(dims)
    part = ceiling(dims[axis], count) if operands.node.opset >= 18 else dims[axis] * Fraction(1, count)
    sizes = operands.listed(1, "split") or [*[part] * (count - 1), dims[axis] - part * (count - 1)]
    return [[*dims[:axis], size, *dims[axis + 1 :]] for size in sizes]


_FOR_EVERY_OUTPUT: dict[str, Callable[[Operands], Dims]] = {
    **dict.fromkeys(operators.BROADCASTING, lambda operands: _broadcast(*operands.all_dims())),
    **dict.fromkeys(("MatMul", "MatMulInteger", "QLinearMatMul"), _matmul),
    **dict.fromkeys(("DepthToSpace", "SpaceToDepth"), _blocks),
    **dict.fromkeys(("Resize", "Upsample"), _resize),
    **dict.fromkeys(operators.WINDOWED, _windows),
    "Concat": _concat,
    "ConstantOfShape": lambda operands: operands.listed(0),
    "Einsum": _einsum,
    "Expand": lambda operands: _broadcast(operands.dims(0), operands.listed(1)),
    "Flatten": _flatten,
    "Pad": _pad,
    "Range": _range,
    "Reshape": _reshape,
    "Slice": _slice,
    "Tile": lambda operands: [size * times for size, times in zip(operands.dims(0), operands.listed(1), strict=True)],
}
_BY_OUTPUT = {"Split": _split, "TopK": _top_k}


def output_dims(operands: Operands) -> list[Dims]:
    """Returns the dimensions of each output; none if there is no formula, or the node is malformed."""
    op = operands.node.op
    try:
        if op in _FOR_EVERY_OUTPUT:
            return [_FOR_EVERY_OUTPUT[op](operands)] * len(operands.node.outputs)
        return _BY_OUTPUT[op](operands) if op in _BY_OUTPUT else []
    except (NoFormulaError, ArithmeticError, LookupError, TypeError, ValueError):
        return []
