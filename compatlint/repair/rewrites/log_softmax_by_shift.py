from __future__ import annotations

import ml_dtypes

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_FIRST_OPSET_WITH_ONE_AXIS = 13


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.opset >= 7, "its opset has no broadcasting")
    is_last = ctx.axis() == ctx.rank(ctx.x) - 1
    require(is_last or ctx.opset >= _FIRST_OPSET_WITH_ONE_AXIS, "at this opset it works along several axes")


@replaces("LogSoftmax", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Writes LogSoftmax in the form that does not underflow.

        Before: LogSoftmax(x)
        After:  z - Log(ReduceSum(Exp(z))), with z = x - ReduceMax(x)

    Preconditions:
    - The node works along one axis.
    """
    axes = [ctx.axis()]
    shifted = ctx.op("Sub", ctx.x, ctx.with_axes("ReduceMax", ctx.x, axes))
    return ctx.op("Sub", shifted, log_of_sum(ctx, shifted, axes))


def log_of_sum(ctx: RewriteContext, shifted: Operand, axes: list[int]) -> Operand:
    """Returns Log(ReduceSum(Exp(shifted))), for values whose maximum has been subtracted.

    Such a sum is at least 1, so adding the smallest normal float changes nothing. It keeps the zero of a row that is
    all -inf away from Log, which some runtimes get wrong.
    """
    total = ctx.with_axes("ReduceSum", ctx.op("Exp", shifted), axes)
    return ctx.op("Log", ctx.op("Add", total, float(ml_dtypes.finfo(ctx.dtype(ctx.x)).tiny)))
