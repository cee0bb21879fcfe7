from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.y) == 0 and ctx.dtype(ctx.x).kind in "biuf" and ctx.dtype(ctx.x) != np.uint64)
    ctx.require_static(ctx.x)


@replaces("Reshape Squeeze", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Makes a scalar by summing the one element, for a runtime that cannot reshape to no axes.

        Before: Reshape(x, []), Squeeze(x)
        After:  ReduceSum(x, keepdims=0)

    Preconditions:
    - The result is a scalar, and a boolean or a number other than a uint64.
    - The shape of the input is static.
    """
    dtype = ctx.dtype(ctx.x)
    if dtype.kind == "f" or dtype in (np.int32, np.int64):
        return ctx.op("ReduceSum", ctx.x, keepdims=0)
    if dtype.kind == "b":
        return ctx.op("Greater", ctx.op("ReduceSum", ctx.cast(ctx.x, np.float32), keepdims=0), np.zeros((), np.float32))
    return ctx.cast(ctx.op("ReduceSum", ctx.cast(ctx.x, np.int64), keepdims=0), dtype)
