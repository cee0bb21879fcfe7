from __future__ import annotations

from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_BEFORE_THE_START = -(2**63) + 1


def _preconditions(ctx: NodeFacts) -> None:
    axis = _axis_of(ctx, ctx.node)
    earlier = [node for node in ctx.x.readers if node.op == "CumSum" and node.order < ctx.node.order]
    # The flipped copy of a third sum would equal that of the second.
    require(
        all(_axis_of(ctx, node) != axis for node in earlier[1:]), "another sum along that axis has to be flipped too"
    )


@replaces("CumSum", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Takes a running sum in the other direction on a flipped copy, which adds the same numbers in the same order.

        Before: CumSum(x, reverse=r)
        After:  flip(CumSum(flip(x), reverse=1 - r))

    Preconditions:
    - The axis is constant.
    - At most one earlier CumSum of the same input runs along that axis.
    """
    axis = _axis_of(ctx, ctx.node)
    flipped = ctx.slice(ctx.x, axis, -1, _BEFORE_THE_START, -1)
    (sums,) = ctx.again(flipped, ctx.input(1), reverse=1 - ctx.attribute("reverse"))
    return ctx.slice(sums, axis, -1, _BEFORE_THE_START, -1)


def _axis_of(ctx: NodeFacts, node: Node) -> int:
    return int(ctx.constant(node.reads[1]).item()) % ctx.rank(ctx.x)
