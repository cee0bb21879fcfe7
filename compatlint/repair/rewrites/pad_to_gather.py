from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


def amounts(ctx: RewriteContext) -> list[tuple[int, int, int]]:
    """Each padded axis, with what goes before and after it."""
    pads, rank = ctx.parameter("pads", 1), ctx.rank(ctx.x)
    axes = [axis % rank for axis in ctx.parameter("axes", 3) or range(rank)]
    rows = zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True)
    return [(axis, before, after) for axis, before, after in rows if before or after]


@replaces("Pad")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces reflecting, edge or wrapping Pad with a Gather."""
    require(ctx.attribute("mode") != "constant")
    y: Operand = ctx.x
    for axis, before, after in amounts(ctx):
        require(min(before, after) >= 0, "it also crops")
        positions = np.pad(np.arange(ctx.size(ctx.x, axis)), (before, after), ctx.attribute("mode"))
        y = ctx.op("Gather", y, positions.tolist(), axis=axis)
    return y
