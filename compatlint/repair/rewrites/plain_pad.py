from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts


def _preconditions(ctx: NodeFacts) -> None:
    require(len(ctx.node.inputs) > 2 or (ctx.node.input(1) and not ctx.input(1).is_constant))
    ctx.require_constant(*ctx.node.inputs[1:])


@replaces("Pad", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Writes Pad with constant amounts for every axis, and no blank input.

        Before: Pad(x, pads, "", axes)
        After:  Pad(x, pads for every axis)

    Preconditions:
    - The node has more than two inputs, or computed pads.
    - The pads, the value and the axes are the same for every input of the model.
    """
    rank = ctx.rank(ctx.x)
    pads = [0] * 2 * rank
    for axis, before, after in amounts(ctx):
        pads[axis], pads[axis + rank] = before, after
    return ctx.pad(ctx.x, pads, np.ravel(ctx.parameter("value", 2, 0))[0].item(), ctx.attribute("mode"))
