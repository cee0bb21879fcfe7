from __future__ import annotations

from compatlint.model import operators
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    rank = ctx.rank(ctx.x)
    require(0 < rank == len({axis % rank for axis in ctx.parameter("axes", 1, [])}), "it does not name every axis")


@replaces(operators.REDUCTIONS, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Leaves out the axes of a reduction that names them all.

        Before: Reduce(x, [0, ..., rank - 1])
        After:  Reduce(x)

    Preconditions:
    - The axes are constant, and name every axis of the input.
    """
    return ctx.op(ctx.node.op, ctx.x, keepdims=ctx.attribute("keepdims"))
