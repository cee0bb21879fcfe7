from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Squeeze Unsqueeze")
def rewrite(ctx: RewriteContext) -> Operand:
    """Adds or removes several axes with one node for each."""
    adds = ctx.node.op == "Unsqueeze"
    axes = [axis % ctx.rank(ctx.y if adds else ctx.x) for axis in ctx.parameter("axes", 1, [])]
    require(len(axes) > 1)
    return reduce(
        lambda x, axis: ctx.with_axes(ctx.node.op, x, [axis]), sorted(axes, reverse=not adds), ctx.resolve(ctx.x)
    )
