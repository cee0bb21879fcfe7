from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext

_MAX_ELEMENTS = 1 << 22


@replaces("ScatterND ScatterElements", otherwise="scatter-to-gather")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a scatter that adds at constant indices by a product with a matrix of ones and zeros."""
    require(ctx.attribute("reduction") == "add", "it does not add")
    shape, places = ctx.sizes(ctx.x), flat_positions(ctx).reshape(-1)
    require(places.size * math.prod(shape) <= _MAX_ELEMENTS, "the matrix would be too large")
    ctx.assume_finite(ctx.input(2), "updates")
    routing = (places[:, None] == np.arange(math.prod(shape))).astype(ctx.dtype(ctx.x))
    added = ctx.op("MatMul", ctx.reshape(ctx.input(2), [1, None]), routing)
    return ctx.op("Add", ctx.x, ctx.reshape(added, shape))
