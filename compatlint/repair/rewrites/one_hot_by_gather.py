from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext

_MAX_ELEMENTS = 4096


@replaces("OneHot")
def rewrite(ctx: RewriteContext) -> Operand:
    """Picks from the two values with a stored pattern, where the indices and the depth are constants."""
    indices, depth = ctx.constant(ctx.x).astype(np.int64), int(ctx.constant(ctx.input(1)).item())
    require(indices.size * depth <= _MAX_ELEMENTS, "its pattern is too large to store")
    hits = np.where(indices < 0, indices + depth, indices)[..., None] == np.arange(depth)
    return ctx.op("Gather", ctx.input(2), np.moveaxis(hits, -1, ctx.attribute("axis")).astype(np.int64))
