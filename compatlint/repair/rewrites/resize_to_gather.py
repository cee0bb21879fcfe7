from __future__ import annotations

from functools import reduce

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.resize_to_matmul import require_resampling, resampling

_MAX_NEIGHBOURS = 64


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("mode") != "nearest")
    require_resampling(ctx)


@replaces("Resize Upsample", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Gathers the neighbours of each new element and weighs them, so that an infinity or a NaN stays local.

        Before: Resize(x)
        After:  Gather(x, first) * w1 + Gather(x, second) * w2 + ..., for each axis

    Preconditions:
    - The preconditions of resize-to-matmul hold, except that the input need not be finite.
    - The mode is not nearest, and each new element mixes at most 64 neighbours.
    """
    y: Operand = ctx.x
    for axis, matrix in resampling(ctx):
        counts = np.count_nonzero(matrix, 0)
        require(0 < counts.max() <= _MAX_NEIGHBOURS, f"it mixes more than {_MAX_NEIGHBOURS} neighbours")
        # An element with fewer neighbours than the others takes its last one again, and shares that one's weight out.
        turns = np.minimum(np.arange(counts.max())[:, None], counts - 1)
        places = np.take_along_axis(np.argsort(matrix == 0, 0, kind="stable"), turns, 0)
        shares = np.where(turns == counts - 1, counts.max() - counts + 1, 1)
        weights = (np.take_along_axis(matrix, places, 0) / shares).astype(matrix.dtype)
        shape = [-1 if k == axis else 1 for k in range(ctx.rank(ctx.x))]
        terms = [
            ctx.op("Mul", ctx.op("Gather", y, at.tolist(), axis=axis), weight.reshape(shape))
            for at, weight in zip(places, weights, strict=True)
        ]
        y = reduce(lambda a, b: ctx.op("Add", a, b), terms)
    return y
