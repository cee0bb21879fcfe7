from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_PIECES = 16


@replaces("Gather")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a Gather of a few constant indices with slices."""
    axis = ctx.axis()
    indices = ctx.constant(ctx.input(1)).reshape(-1) % ctx.size(ctx.x, axis)
    runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    require(indices.size and len(runs) <= _MAX_PIECES, f"it would take more than {_MAX_PIECES} slices")
    y = ctx.concat([ctx.slice(ctx.x, axis, int(run[0]), int(run[-1]) + 1) for run in runs], axis)
    return y if ctx.rank(ctx.input(1)) == 1 else ctx.reshape(y, [0] * axis + ctx.dims(ctx.y)[axis:])
