from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("mode") == "constant")
    ctx.require_static(ctx.x)
    ctx.require_constant(*ctx.node.inputs[1:])


@replaces("Pad", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces constant Pad with Concat, and negative amounts with Slice.

        Before: Pad(x, [before, after], value)
        After:  Concat(full(before, value), x, full(after, value))

    Preconditions:
    - The mode is constant, and the input has a static shape.
    - The pads, the value and the axes are constants.
    """
    shape, fill = ctx.sizes(ctx.x), np.ravel(ctx.parameter("value", 2, 0))[0]
    y: Operand = ctx.x
    for axis, before, after in amounts(ctx):
        if min(before, after) < 0:
            y = ctx.slice(y, axis, max(-before, 0), shape[axis] + min(after, 0))
        head, tail = (
            [np.full([*shape[:axis], n, *shape[axis + 1 :]], fill, ctx.dtype(ctx.x))] if n > 0 else []
            for n in (before, after)
        )
        y = ctx.concat([*head, y, *tail], axis)
        shape[axis] += before + after
    return y
