"""Finds the values that an input must take for the operators that read it, such as indices, lengths and sizes."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

_KEEPS_VALUES = operators.COPYING | {"Cast", "Concat"}
_MAX_TRACED = 200
# An operator and an input position, with the input and the axis whose size bounds the values there.
_INDICES = {
    ("RoiAlign", 2): (0, 0),
    ("NegativeLogLikelihoodLoss", 1): (0, 1),
    ("SoftmaxCrossEntropyLoss", 1): (0, 1),
    ("RotaryEmbedding", 3): (1, 0),
    ("com.microsoft.RotaryEmbedding", 1): (2, 0),
    ("com.microsoft.GatherBlockQuantized", 1): (0, 0),
    ("com.microsoft.EmbedLayerNormalization", 0): (2, 0),
    ("com.microsoft.EmbedLayerNormalization", 1): (4, 0),
    ("ai.onnx.ml.ArrayFeatureExtractor", 1): (0, -1),
}
_OUTPUT_SHAPES = {("Reshape", 1), ("Expand", 1), ("ConstantOfShape", 0), ("Resize", 3)}


def index_limit(value: Value, shapes: Shapes) -> int | None:
    """Returns the size of the smallest axis that the value is used to index."""
    return _smallest(size for node, k in _uses(value) for size in _indexed_sizes(node, k, shapes))


def length_limit(value: Value, shapes: Shapes) -> int | None:
    """Returns the largest value that is valid where this one is used as a length or a count."""
    return _smallest(size for node, k in _uses(value) for size in _counted_sizes(node, k, shapes))


def required_contents(value: Value, shapes: Shapes) -> np.ndarray | None:
    """Returns contents that fit, for an input of which random values hardly ever would: a shape, an axis or boxes."""
    sizes = shapes.type(value).sizes or ()
    for node in value.readers:
        if value in node.inputs and node.writes:
            contents = _contents(node, node.inputs.index(value), sizes, shapes)
            if contents is not None and np.size(contents) == math.prod(sizes):
                return np.reshape(contents, sizes)
    return None


def _uses(value: Value) -> Iterator[tuple[Node, int]]:
    """Yields each node that reads the value or a copy of its elements, with the position of that input."""
    pending = [value]
    for _ in range(_MAX_TRACED):
        if not pending:
            return
        current = pending.pop()
        for node in current.readers:
            positions = [k for k, each in enumerate(node.inputs) if each is current]
            yield from ((node, k) for k in positions)
            if (node.op in _KEEPS_VALUES and (node.op == "Concat" or 0 in positions)) or (
                node.op == "Where" and node.input(0) is not current
            ):
                pending += node.writes


def _smallest(sizes: Iterator[object]) -> int | None:
    return min((size for size in sizes if isinstance(size, int) and size > 0), default=None)


def _axis(node: Node, index: int, axis: int, shapes: Shapes) -> tuple[object, ...]:
    return (shapes.type(node.input(index)).shape or ())[axis:][:1]


def _indexed_sizes(node: Node, position: int, shapes: Shapes) -> tuple[object, ...]:
    if (node.op, position) in _INDICES:
        return _axis(node, *_INDICES[node.op, position], shapes)
    if position == 1 and node.op in ("Gather", "GatherElements", "Scatter", "ScatterElements"):
        return _axis(node, 0, node.attribute("axis", 0), shapes)
    if position == 1 and node.op in ("GatherND", "ScatterND"):
        (count,) = _axis(node, 1, -1, shapes) or (None,)
        indexed = (shapes.type(node.input(0)).shape or ())[node.attribute("batch_dims", 0) :]
        return indexed[:count] if isinstance(count, int) else indexed
    if position == 0 and node.op == "OneHot" and (depth := shapes.value(node.input(1))) is not None:
        return tuple(int(size) for size in depth.reshape(-1)[:1] if np.isfinite(size))
    return ()


def _counted_sizes(node: Node, position: int, shapes: Shapes) -> tuple[object, ...]:
    if node.op in operators.RECURRENT and position == 4:
        return _axis(node, 0, node.attribute("layout", 0), shapes)
    if (node.op, position) == ("ReverseSequence", 1):
        return _axis(node, 0, node.attribute("time_axis"), shapes)
    if (node.op, position) == ("TopK", 1):
        return _axis(node, 0, node.attribute("axis"), shapes)
    return _axis(node, 1, -2, shapes) if (node.op, position) == ("Attention", 6) else ()


def _contents(node: Node, position: int, sizes: tuple[int, ...], shapes: Shapes) -> np.ndarray | None:
    data, count = shapes.type(node.input(0)).sizes, math.prod(sizes)
    if (node.op, position) in _OUTPUT_SHAPES and (declared := shapes.type(node.writes[0]).sizes):
        return np.array(declared)
    if data is None or not count:
        return None
    if (node.op, position) == ("Reshape", 1):
        return np.array([1] * (count - 1) + [math.prod(data)])
    if (node.op, position) in (("Expand", 1), ("Resize", 3)):
        return np.array([2] * (count - len(data)) + list(data[-count:]))
    if (node.op, position) == ("Split", 1) and all(shapes.type(each).sizes for each in node.writes):
        return np.array([(shapes.type(each).sizes or ())[node.attribute("axis") :][:1] for each in node.writes])
    if (node.op, position) == ("CumSum", 1):
        return np.array(len(data) - 1)
    if (node.op, position) in (("RoiAlign", 1), ("MaxRoiPool", 1)) and len(data) == 4 and len(sizes) == 2:
        return _boxes(node, sizes[0], data)
    return None


def _boxes(node: Node, count: int, image: tuple[int, ...]) -> np.ndarray:
    """Returns boxes of several sizes inside the image, as x1, y1, x2, y2. MaxRoiPool has the batch index in front."""
    random = np.random.default_rng(count)
    corners = np.hstack([random.uniform(0, 0.4, (count, 2)), random.uniform(0.6, 1, (count, 2))])
    boxes = corners * (np.array(image[:1:-1] * 2) - 1) / (node.attribute("spatial_scale") or 1)
    return boxes if node.op == "RoiAlign" else np.column_stack([np.arange(count) % max(image[0], 1), boxes])
