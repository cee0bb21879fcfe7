from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.resize_to_matmul import resampling

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_NEIGHBOURS = 64


@replaces("Resize Upsample")
def rewrite(ctx: RewriteContext) -> Operand:
    """Gathers the neighbours of each new element and weighs them, so that an infinity or a NaN stays local."""
    require(ctx.attribute("mode") != "nearest")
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
