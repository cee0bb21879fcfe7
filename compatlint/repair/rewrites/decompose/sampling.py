"""Bilinear GridSample, as products with tent-shaped weights. It needs no integer arithmetic."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_ELEMENTS = 1 << 26


def require_bilinear(edit: Edit) -> None:
    require(edit.rank(edit.x) == 4 and edit.attribute("mode") in ("bilinear", "linear"), "it is not bilinear in 2-D")
    require(edit.attribute("padding_mode") != "reflection", "it reflects at the border")


def pixel_position(edit: Edit, index: int, size: int, dims: list[int | None]) -> Operand:
    """One coordinate of the grid, in pixels."""
    half = (size - 1 if edit.attribute("align_corners") else size) / 2
    coordinate = edit.reshape(edit.slice(edit.input(1), 3, index, index + 1), dims)
    return edit.op("Add", edit.op("Mul", coordinate, half), (size - 1) / 2)


def _weights(edit: Edit, index: int, size: int, points: int) -> Operand:
    """For each point, the share of each row or column: (batch, points, size)."""
    position = pixel_position(edit, index, size, [None, points, 1])
    if edit.attribute("padding_mode") == "border":
        position = edit.clip(position, 0, size - 1)
    distance = edit.op("Abs", edit.op("Sub", position, np.arange(size, dtype=edit.dtype(edit.x)).reshape(1, 1, size)))
    return edit.op("Relu", edit.op("Add", edit.op("Neg", distance), 1))


def _grid_sample(edit: Edit) -> Operand:
    require_bilinear(edit)
    (channels, height, width), grid = edit.sizes(edit.x, 1), edit.sizes(edit.input(1), 1, 3)
    points = math.prod(grid)
    require(points * channels * height <= _MAX_ELEMENTS, "its products would be too large")
    edit.assume_finite(edit.x)
    columns = edit.transpose(edit.reshape(edit.x, [None, channels * height, width]), [0, 2, 1])
    across = edit.reshape(
        edit.op("MatMul", _weights(edit, 0, width, points), columns), [None, points, channels, height]
    )
    down = edit.reshape(_weights(edit, 1, height, points), [None, points, 1, height])
    sampled = edit.with_axes("ReduceSum", edit.op("Mul", across, down), [3])
    return edit.transpose(edit.reshape(sampled, [None, *grid, channels]), [0, 3, 1, 2])


DECOMPOSITIONS: dict[str, Replacement] = {"GridSample": _grid_sample}
