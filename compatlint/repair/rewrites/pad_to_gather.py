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
        ctx.require_static(ctx.x, axis)
        if min(before, after) < 0:
            kept = ctx.size(ctx.x, axis) + min(before, 0) + min(after, 0)
            # Otherwise it matters whether the axis is cropped or padded first, which the standard leaves open.
            is_plain = max(before, after) <= 0 or ctx.attribute("mode") == "edge"
            is_short = ctx.attribute("mode") == "reflect" and max(before, after) < kept
            require(kept > 0 and (is_plain or is_short), "it pads with elements that it also crops")


@replaces("Pad", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces reflecting, edge or wrapping Pad with a Gather.

        Before: Pad(x, [2, 0], mode="reflect")
        After:  Gather(x, [2, 1, 0, 1, 2, ...])

    Preconditions:
    - The mode is reflect, edge or wrap.
    - The pads are constant, and each padded axis has a static size.
    - An axis that is cropped keeps an element, and is not padded with those that are cropped.
    """
    y: Operand = ctx.x
    for axis, before, after in amounts(ctx):
        kept = np.arange(max(-before, 0), ctx.size(ctx.x, axis) + min(after, 0))
        positions = np.pad(kept, (max(before, 0), max(after, 0)), ctx.attribute("mode"))
        y = ctx.op("Gather", y, positions.tolist(), axis=axis)
    return y
