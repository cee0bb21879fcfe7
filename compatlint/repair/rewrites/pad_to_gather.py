from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def amounts(ctx: NodeFacts) -> list[tuple[int, int, int]]:
    """Returns each padded axis, with the pads before and after it."""
    pads, rank = ctx.parameter("pads", 1), ctx.rank(ctx.x)
    axes = [axis % rank for axis in ctx.parameter("axes", 3) or range(rank)]
    rows = zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True)
    return [(axis, before, after) for axis, before, after in rows if before or after]


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("mode") != "constant")
    for axis, before, after in amounts(ctx):
        require(min(before, after) >= 0, "it also crops")
        ctx.require_static(ctx.x, axis)


@replaces("Pad", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces reflecting, edge or wrapping Pad with a Gather.

        Before: Pad(x, [2, 0], mode="reflect")
        After:  Gather(x, [2, 1, 0, 1, 2, ...])

    Preconditions:
    - The mode is reflect, edge or wrap.
    - The pads are constant and not negative, and each padded axis has a static size.
    """
    y: Operand = ctx.x
    for axis, before, after in amounts(ctx):
        positions = np.pad(np.arange(ctx.size(ctx.x, axis)), (before, after), ctx.attribute("mode"))
        y = ctx.op("Gather", y, positions.tolist(), axis=axis)
    return y
