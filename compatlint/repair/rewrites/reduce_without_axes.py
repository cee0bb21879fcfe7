from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces(
    "ReduceMean ReduceSum ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare"
)
def rewrite(ctx: RewriteContext) -> Operand:
    """Leaves out the axes of a reduction that names them all."""
    rank = ctx.rank(ctx.x)
    require(0 < rank == len({axis % rank for axis in ctx.parameter("axes", 1, [])}), "it does not name every axis")
    return ctx.op(ctx.node.op, ctx.x, keepdims=ctx.attribute("keepdims"))
