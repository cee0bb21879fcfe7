from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.context import Operand, RewriteContext

_BEFORE_THE_START = -(2**63) + 1


@replaces("CumSum")
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes a running sum in the other direction on a flipped copy, which adds the same numbers in the same order.

    Left alone: the third sum along one axis, since its flipped copy would equal that of the second.
    """

    def axis_of(node: Node) -> int:
        return int(ctx.constant(node.reads[1]).item()) % ctx.rank(ctx.x)

    axis = axis_of(ctx.node)
    earlier = [node for node in ctx.x.readers if node.op == "CumSum" and node.order < ctx.node.order]
    require(axis not in map(axis_of, earlier[1:]), "another sum along that axis has to be flipped too")
    flipped = ctx.slice(ctx.x, axis, -1, _BEFORE_THE_START, -1)
    (sums,) = ctx.again(flipped, ctx.input(1), reverse=1 - ctx.attribute("reverse"))
    return ctx.slice(sums, axis, -1, _BEFORE_THE_START, -1)
