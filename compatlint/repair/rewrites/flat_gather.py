from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(not ctx.attribute("batch_dims"), "it has batch dims")
    require_fixed_positions(ctx)


@replaces("GatherElements GatherND", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces GatherElements or GatherND, with constant indices, by a Gather from the flattened data.

        Before: GatherElements(x, indices)
        After:  Reshape(Gather(Reshape(x, [1, -1]), flat positions, axis=1))

    Preconditions:
    - The data has a static shape, and the indices are constant.
    - There are no batch dims.
    """
    picked = flat_positions(ctx)
    row = ctx.reshape(ctx.x, [1, math.prod(ctx.sizes(ctx.x))])
    return ctx.reshape(ctx.op("Gather", row, picked.reshape(-1), axis=1), picked.shape)


def flat_positions(ctx: NodeFacts) -> np.ndarray:
    """Returns where the constant indices of a gather or a scatter point in the flattened data."""
    shape, indices = ctx.sizes(ctx.x), ctx.constant(ctx.input(1))
    positions = np.arange(math.prod(shape)).reshape(shape)
    if ctx.node.op.endswith("ND"):
        return positions[tuple(np.moveaxis(indices, -1, 0))]
    grid: list[np.ndarray] = list(np.indices(indices.shape))
    grid[ctx.axis()] = indices
    return positions[tuple(grid)]


def require_fixed_positions(ctx: NodeFacts) -> None:
    """Declines a gather or a scatter unless its data has a static shape and its indices are constant."""
    ctx.require_static(ctx.x)
    ctx.require_constant(ctx.input(1))
