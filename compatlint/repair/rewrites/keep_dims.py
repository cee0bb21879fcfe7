from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


REDUCTIONS = "ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceL1 ReduceL2 ReduceSumSquare ReduceLogSumExp"


@replaces(f"{REDUCTIONS} ArgMax ArgMin")
def rewrite(ctx: RewriteContext) -> Operand:
    """Keeps the reduced axes, and drops them with a Reshape."""
    require(not ctx.attribute("keepdims"))
    return ctx.reshape(ctx.again(keepdims=1)[0], ctx.dims(ctx.y))
