from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Pad")
def rewrite(ctx: RewriteContext) -> Operand:
    """Writes Pad with constant amounts for every axis, and no blank input."""
    require(len(ctx.node.inputs) > 2 or (ctx.node.input(1) and not ctx.input(1).is_constant))
    rank = ctx.rank(ctx.x)
    pads = [0] * 2 * rank
    for axis, before, after in amounts(ctx):
        pads[axis], pads[axis + rank] = before, after
    return ctx.pad(ctx.x, pads, np.ravel(ctx.parameter("value", 2, 0))[0].item(), ctx.attribute("mode"))
