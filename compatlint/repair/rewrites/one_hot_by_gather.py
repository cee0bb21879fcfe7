from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_ELEMENTS = 4096


def _preconditions(ctx: NodeFacts) -> None:
    indices, depth = ctx.constant(ctx.x).astype(np.int64), int(ctx.constant(ctx.input(1)).item())
    require(indices.size * depth <= _MAX_ELEMENTS, "its pattern is too large to store")


@replaces("OneHot", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Picks from the two values with a stored pattern, where the indices and the depth are constants.

        Before: OneHot(indices, depth, values)
        After:  Gather(values, pattern of zeros and ones)

    Preconditions:
    - The indices and the depth are constant, and the pattern has at most 4096 elements.
    """
    indices, depth = ctx.constant(ctx.x).astype(np.int64), int(ctx.constant(ctx.input(1)).item())
    hits = np.where(indices < 0, indices + depth, indices)[..., None] == np.arange(depth)
    return ctx.op("Gather", ctx.input(2), np.moveaxis(hits, -1, ctx.attribute("axis")).astype(np.int64))
