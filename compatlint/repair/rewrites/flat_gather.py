from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("GatherElements GatherND")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces GatherElements or GatherND, with constant indices, by a Gather from the flattened data."""
    require(not ctx.attribute("batch_dims"), "it has batch dims")
    picked = flat_positions(ctx)
    row = ctx.reshape(ctx.x, [1, math.prod(ctx.sizes(ctx.x))])
    return ctx.reshape(ctx.op("Gather", row, picked.reshape(-1), axis=1), picked.shape)


def flat_positions(ctx: RewriteContext) -> np.ndarray:
    """Where the constant indices of a gather or a scatter point in the flattened data."""
    shape, indices = ctx.sizes(ctx.x), ctx.constant(ctx.input(1))
    positions = np.arange(math.prod(shape)).reshape(shape)
    if ctx.node.op.endswith("ND"):
        return positions[tuple(np.moveaxis(indices, -1, 0))]
    grid: list[np.ndarray] = list(np.indices(indices.shape))
    grid[ctx.axis()] = indices
    return positions[tuple(grid)]
