from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces


@replaces("Clip")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Clip with Max and Min.

        Before: Clip(x, low, high)
        After:  Min(Max(x, low), high)

    Preconditions: none.
    """
    y: Operand = ctx.x
    for op, name, index in (("Max", "min", 1), ("Min", "max", 2)):
        bound = ctx.attribute(name) if ctx.node.given(name) else ctx.node.input(index)
        bound = default_bound(ctx, name) if bound is None else bound
        y = y if bound is None else ctx.op(op, y, bound)
    return y


def default_bound(ctx: NodeFacts, name: str) -> float | None:
    """Returns the bound that Clip applies when it is given none: it stops an infinity at the largest finite value."""
    if ctx.dtype(ctx.x).kind != "f" or ctx.is_finite(ctx.x):
        return None
    return float(getattr(np.finfo(ctx.dtype(ctx.x)), name))
