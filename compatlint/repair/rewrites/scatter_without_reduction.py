from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_COMBINE = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}


@replaces("ScatterND ScatterElements")
def rewrite(ctx: RewriteContext) -> Operand:
    """Combines the old values with the updates first, and scatters the result. Indices must be constant and unique."""
    reduction = ctx.attribute("reduction", "none")
    require(reduction in _COMBINE)
    indices, places = ctx.constant(ctx.input(1)), flat_positions(ctx)
    require(np.unique(places).size == places.size, "its indices repeat")
    old = ctx.op(ctx.node.op.replace("Scatter", "Gather"), ctx.x, indices, axis=ctx.attribute("axis"))
    return ctx.again(ctx.x, indices, ctx.op(_COMBINE[reduction], old, ctx.input(2)), reduction=None)[0]
