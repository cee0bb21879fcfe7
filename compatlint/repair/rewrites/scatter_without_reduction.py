from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions, require_fixed_positions

_COMBINE = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}


def _preconditions(ctx: NodeFacts) -> None:
    reduction = ctx.attribute("reduction", "none")
    require(reduction in _COMBINE)
    require_fixed_positions(ctx)


@replaces("ScatterND ScatterElements", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Combines the old values with the updates first, and scatters the result. Indices must be constant and unique.

        Before: Scatter(x, indices, u, reduction="add")
        After:  Scatter(x, indices, Gather(x, indices) + u)

    Preconditions:
    - The node has a reduction, and its data has a static shape.
    - The indices are constant, and none repeats.
    """
    reduction = ctx.attribute("reduction", "none")
    indices, places = ctx.constant(ctx.input(1)), flat_positions(ctx)
    require(np.unique(places).size == places.size, "its indices repeat")
    old = ctx.op(ctx.node.op.replace("Scatter", "Gather"), ctx.x, indices, axis=ctx.attribute("axis"))
    return ctx.again(ctx.x, indices, ctx.op(_COMBINE[reduction], old, ctx.input(2)), reduction=None)[0]
