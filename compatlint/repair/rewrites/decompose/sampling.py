"""Bilinear GridSample, as products with tent-shaped weights. It needs no integer arithmetic."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_ELEMENTS = 1 << 26


def require_bilinear(ctx: RewriteContext) -> None:
    require(ctx.rank(ctx.x) == 4 and ctx.attribute("mode") in ("bilinear", "linear"), "it is not bilinear in 2-D")
    require(ctx.attribute("padding_mode") != "reflection", "it reflects at the border")


def pixel_position(ctx: RewriteContext, index: int, size: int, dims: list[int | None]) -> Operand:
    """One coordinate of the grid, in pixels."""
    half = (size - 1 if ctx.attribute("align_corners") else size) / 2
    coordinate = ctx.reshape(ctx.slice(ctx.input(1), 3, index, index + 1), dims)
    return ctx.op("Add", ctx.op("Mul", coordinate, half), (size - 1) / 2)


def _weights(ctx: RewriteContext, index: int, size: int, points: int) -> Operand:
    """For each point, the share of each row or column: (batch, points, size)."""
    position = pixel_position(ctx, index, size, [None, points, 1])
    if ctx.attribute("padding_mode") == "border":
        position = ctx.clip(position, 0, size - 1)
    distance = ctx.op("Abs", ctx.op("Sub", position, np.arange(size, dtype=ctx.dtype(ctx.x)).reshape(1, 1, size)))
    return ctx.op("Relu", ctx.op("Add", ctx.op("Neg", distance), 1))


def _grid_sample(ctx: RewriteContext) -> Operand:
    require_bilinear(ctx)
    (channels, height, width), grid = ctx.sizes(ctx.x, 1), ctx.sizes(ctx.input(1), 1, 3)
    points = math.prod(grid)
    require(points * channels * height <= _MAX_ELEMENTS, "its products would be too large")
    ctx.assume_finite(ctx.x)
    columns = ctx.transpose(ctx.reshape(ctx.x, [None, channels * height, width]), [0, 2, 1])
    across = ctx.reshape(ctx.op("MatMul", _weights(ctx, 0, width, points), columns), [None, points, channels, height])
    down = ctx.reshape(_weights(ctx, 1, height, points), [None, points, 1, height])
    sampled = ctx.with_axes("ReduceSum", ctx.op("Mul", across, down), [3])
    return ctx.transpose(ctx.reshape(sampled, [None, *grid, channels]), [0, 3, 1, 2])


DECOMPOSITIONS: dict[str, Replacement] = {"GridSample": _grid_sample}
