from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.clip_to_min_max import default_bound

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Clip Max Min")
def rewrite(ctx: RewriteContext) -> Operand:
    """Applies a constant bound of zero with Relu, and any other as a computed tensor of the input's shape."""
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    if ctx.node.op == "Clip":
        low, high = (ctx.parameter(name, k, default_bound(ctx, name)) for k, name in enumerate(("min", "max"), 1))
    else:
        require(len(ctx.node.inputs) == 2 and ctx.dims(ctx.x) == ctx.dims(ctx.y))
        bound = ctx.constant(ctx.input(1))
        require(bound.size == 1, "its bound is more than one number")
        low, high = (bound.item(), None) if ctx.node.op == "Max" else (None, bound.item())

    # Shifting by the bound and back would round small values away. Sigmoid keeps an infinity out of the product.
    zeros = cache(lambda: ctx.op("Mul", ctx.op("Sigmoid", ctx.x), 0))
    y: Operand = ctx.x
    if low is not None and (low := np.ravel(low)[0].item()) > -np.inf:
        y = ctx.op("Max", y, ctx.op("Add", zeros(), low)) if low else ctx.op("Relu", y)
    if high is not None and (high := np.ravel(high)[0].item()) < np.inf:
        y = ctx.op("Min", y, ctx.op("Add", zeros(), high))
    return y
