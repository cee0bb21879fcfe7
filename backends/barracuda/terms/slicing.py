"""The size that Barracuda 3.0 gives to a slice."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes

_INT32_MIN = -(2**31)


def round_half_up(length: float) -> int:
    """Rounds as the workers do."""
    return math.floor(length + 0.5)


def sliced_shape(node: Node, shape: Sequence[int], shapes: Shapes, rounded: Callable[[float], int]) -> list[int] | None:
    """Returns the shape of a Slice's result, or None if its bounds are not known.

    ONNX clamps the bounds and rounds the length up. Barracuda wraps them around, and rounds to the nearest.
    """
    given = {name: node.attribute(name) for name in ("starts", "ends", "axes")}
    for position, name in enumerate(("starts", "ends", "axes", "steps"), 1):
        if node.input(position):
            array = shapes.value(node.input(position))
            if array is None:
                return None
            given[name] = array.ravel().tolist()
    count, result = len(given["starts"]), list(shape)
    axes, steps = given["axes"] or range(count), given.get("steps") or [1] * count
    for axis, start, end, step in zip(axes, given["starts"], given["ends"], steps):
        size = shape[axis]
        if not size or not step:
            return None
        first, stop = min(_wrapped(start, size), size - 1), _wrapped(end, size)
        if _wrapped(start, size) == stop == 0:
            stop = size
        span = stop - first if step > 0 else first - stop + int(end < -size)
        result[axis] = max(1, rounded(span / abs(step)))  # no tensor is empty
    return result


def _wrapped(index: int, size: int) -> int:
    return size if index >= size else max(index, _INT32_MIN) % size
