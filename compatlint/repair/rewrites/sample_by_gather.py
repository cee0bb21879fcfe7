from __future__ import annotations

import itertools
import math
from functools import reduce

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.decompose.sampling import pixel_position, require_bilinear


def _preconditions(ctx: NodeFacts) -> None:
    require_bilinear(ctx)
    ctx.require_static(ctx.input(1), 1, 2)
    batch, _, height, width = ctx.sizes(ctx.x)
    margin = int(ctx.attribute("padding_mode") == "zeros")
    area = (height + 2 * margin) * (width + 2 * margin)
    require(ctx.dtype(ctx.x) == np.float32 and batch * area <= 2**24, "its floats cannot number the pixels")


@replaces("GridSample", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Gathers the four pixels around each point of a bilinear GridSample, and weighs them.

        Before: GridSample(x, grid)
        After:  sum over the four corners of Gather(pixels, corner) * weight

    Preconditions:
    - The node is bilinear in 2-D, and does not reflect at the border.
    - The input is a float32 with a static shape and at most 2^24 pixels. The grid's height and width are static.
    """
    batch, channels, height, width = ctx.sizes(ctx.x)
    grid = ctx.sizes(ctx.input(1), 1, 3)
    margin, points = int(ctx.attribute("padding_mode") == "zeros"), math.prod(grid)
    stride, area = width + 2 * margin, (height + 2 * margin) * (width + 2 * margin)
    framed = ctx.pad(ctx.x, [0, 0, margin, margin] * 2)
    pixels = ctx.reshape(ctx.transpose(framed, [1, 0, 2, 3]), [channels, batch * area])
    starts = np.repeat(np.arange(batch, dtype=np.float32) * area, points)[None]
    terms = []
    for (row, down), (column, across) in itertools.product(
        _neighbours(ctx, 1, height, margin), _neighbours(ctx, 0, width, margin)
    ):
        place = ctx.op("Add", ctx.op("Add", ctx.op("Mul", row, stride), column), starts)
        # A coordinate that is NaN must give NaN, through its weight, and no index out of range.
        place = ctx.cast(ctx.op("Floor", ctx.op("ThresholdedRelu", place, alpha=0.0)), np.int64)
        picked = ctx.reshape(ctx.op("Gather", pixels, place, axis=1), [1, channels, batch * points])
        terms.append(ctx.op("Mul", picked, ctx.reshape(ctx.op("Mul", down, across), [1, 1, batch * points])))
    total = reduce(lambda a, b: ctx.op("Add", a, b), terms)
    return ctx.transpose(ctx.reshape(total, [channels, batch, *grid]), [1, 0, 2, 3])


def _neighbours(ctx: RewriteContext, index: int, size: int, margin: int) -> list[tuple[Operand, Operand]]:
    """The row or column before each point and the one after it, counted from the frame, each with its weight."""
    position = ctx.clip(pixel_position(ctx, index, size, [1, None]), -2, size + 1)
    whole = ctx.op("Floor", position)
    share = ctx.op("Sub", position, whole)
    before, after = (ctx.clip(ctx.op("Add", whole, margin + step), 0, size - 1 + 2 * margin) for step in (0, 1))
    return [(before, ctx.op("Add", ctx.op("Neg", share), 1)), (after, share)]
