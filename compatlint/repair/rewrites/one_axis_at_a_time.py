from __future__ import annotations

from functools import reduce

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    adds = ctx.node.op == "Unsqueeze"
    axes = [axis % ctx.rank(ctx.y if adds else ctx.x) for axis in ctx.parameter("axes", 1, [])]
    require(len(axes) > 1)


@replaces("Squeeze Unsqueeze", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Adds or removes several axes with one node for each.

        Before: Unsqueeze(x, [0, 2])
        After:  Unsqueeze(Unsqueeze(x, [0]), [2])

    Preconditions:
    - The axes are constant, and there are several.
    """
    adds = ctx.node.op == "Unsqueeze"
    axes = [axis % ctx.rank(ctx.y if adds else ctx.x) for axis in ctx.parameter("axes", 1, [])]
    return reduce(
        lambda x, axis: ctx.with_axes(ctx.node.op, x, [axis]), sorted(axes, reverse=not adds), ctx.resolve(ctx.x)
    )
