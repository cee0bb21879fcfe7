from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Pad")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces constant Pad with Concat, and negative amounts with Slice."""
    require(ctx.attribute("mode") == "constant")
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
