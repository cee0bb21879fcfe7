from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.axis() != ctx.rank(ctx.x) - 1)
    require(ctx.node.op != "Hardmax" or ctx.opset >= 13, "it works on a flattened tensor before opset 13")


@replaces("ArgMax ArgMin TopK Hardmax", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Moves the axis of a search to the end, and back afterwards.

        Before: ArgMax(x, axis)
        After:  Transpose(ArgMax(Transpose(x), axis=rank - 1))

    Preconditions:
    - The axis is not already the last.
    """
    rank, axis = ctx.rank(ctx.x), ctx.axis()
    order = [k for k in range(rank) if k != axis] + [axis]
    results = ctx.again(ctx.transpose(ctx.x, order), *ctx.node.inputs[1:], axis=rank - 1)
    if not ctx.attribute("keepdims", 1):
        return list(results)
    return [ctx.transpose(result, np.argsort(order).tolist()) for result in results]
