"""Bilinear GridSample, as products with tent-shaped weights. It needs no integer arithmetic."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_ELEMENTS = 1 << 26


def _weights(edit: Edit, index: int, size: int, points: int) -> Operand:
    """For each point, the share of each row or column: (batch, points, size)."""
    half = (size - 1 if edit.attribute("align_corners") else size) / 2
    coordinate = edit.reshape(edit.slice(edit.input(1), 3, index, index + 1), [None, points, 1])
    position = edit.op("Add", edit.op("Mul", coordinate, half), (size - 1) / 2)
    if edit.attribute("padding_mode") == "border":
        position = edit.op("Sub", edit.op("Relu", position), edit.op("Relu", edit.op("Add", position, 1 - size)))
    distance = edit.op("Abs", edit.op("Sub", position, np.arange(size, dtype=edit.dtype(edit.x)).reshape(1, 1, size)))
    return edit.op("Relu", edit.op("Add", edit.op("Neg", distance), 1))


def _grid_sample(edit: Edit) -> Operand:
    require(edit.rank(edit.x) == 4 and edit.attribute("mode") in ("bilinear", "linear"))
    (channels, height, width), grid = edit.sizes(edit.x, 1), edit.sizes(edit.input(1), 1, 3)
    points = math.prod(grid)
    require(edit.attribute("padding_mode") != "reflection" and points * channels * height <= _MAX_ELEMENTS)
    columns = edit.transpose(edit.reshape(edit.x, [None, channels * height, width]), [0, 2, 1])
    across = edit.reshape(
        edit.op("MatMul", _weights(edit, 0, width, points), columns), [None, points, channels, height]
    )
    down = edit.reshape(_weights(edit, 1, height, points), [None, points, 1, height])
    sampled = edit.with_axes("ReduceSum", edit.op("Mul", across, down), [3])
    return edit.transpose(edit.reshape(sampled, [None, *grid, channels]), [0, 3, 1, 2])


DECOMPOSITIONS: dict[str, Replacement] = {"GridSample": _grid_sample}
