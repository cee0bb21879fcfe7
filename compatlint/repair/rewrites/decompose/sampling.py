"""Bilinear GridSample, as products with tent-shaped weights. It needs no integer arithmetic."""

from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_ELEMENTS = 1 << 26


def require_bilinear(ctx: NodeFacts) -> None:
    """Declines a GridSample that is not bilinear in 2-D, or that reflects at the border."""
    require(ctx.rank(ctx.x) == 4 and ctx.attribute("mode") in ("bilinear", "linear"), "it is not bilinear in 2-D")
    require(ctx.attribute("padding_mode") != "reflection", "it reflects at the border")


def pixel_position(ctx: RewriteContext, index: int, size: int, dims: list[int | None]) -> Operand:
    """Converts one coordinate of the grid to pixels."""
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


def _grid_sample_preconditions(ctx: NodeFacts) -> None:
    require_bilinear(ctx)
    channels, height, _ = ctx.sizes(ctx.x, 1)
    grid = ctx.sizes(ctx.input(1), 1, 3)
    points = math.prod(grid)
    require(points * channels * height <= _MAX_ELEMENTS, "its products would be too large")
    ctx.assume_finite(ctx.x)


@replaces("GridSample", requires=_grid_sample_preconditions)
def _grid_sample(ctx: RewriteContext) -> Operand:
    """Writes a bilinear GridSample as products with tent-shaped weights.

        Before: GridSample(x, grid)
        After:  sum over rows i and columns j of x[i, j] * Relu(1 - |v - i|) * Relu(1 - |u - j|)

    Preconditions:
    - The node is bilinear in 2-D, and does not reflect at the border.
    - Every dimension but the batch is static, and the products have at most 2^26 elements.
    - The input is finite, which is an assumption where bounds do not show it.
    """
    channels, height, width = ctx.sizes(ctx.x, 1)
    grid = ctx.sizes(ctx.input(1), 1, 3)
    points = math.prod(grid)
    columns = ctx.transpose(ctx.reshape(ctx.x, [None, channels * height, width]), [0, 2, 1])
    across = ctx.reshape(ctx.op("MatMul", _weights(ctx, 0, width, points), columns), [None, points, channels, height])
    down = ctx.reshape(_weights(ctx, 1, height, points), [None, points, 1, height])
    sampled = ctx.with_axes("ReduceSum", ctx.op("Mul", across, down), [3])
    return ctx.transpose(ctx.reshape(sampled, [None, *grid, channels]), [0, 3, 1, 2])


DECOMPOSITIONS = [_grid_sample]
