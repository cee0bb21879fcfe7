from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_PIECES = 16


def _preconditions(ctx: NodeFacts) -> None:
    ctx.require_static(ctx.x, ctx.axis())
    axis = ctx.axis()
    indices = ctx.constant(ctx.input(1)).reshape(-1) % ctx.size(ctx.x, axis)
    runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    require(indices.size and len(runs) <= _MAX_PIECES, f"it would take more than {_MAX_PIECES} slices")


@replaces("Gather", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a Gather of a few constant indices with slices.

        Before: Gather(x, [0, 1, 5])
        After:  Concat(x[0:2], x[5:6])

    Preconditions:
    - The axis has a static size.
    - The indices are constant, and form 1 to 16 runs of neighbours.
    """
    axis = ctx.axis()
    indices = ctx.constant(ctx.input(1)).reshape(-1) % ctx.size(ctx.x, axis)
    runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    y = ctx.concat([ctx.slice(ctx.x, axis, int(run[0]), int(run[-1]) + 1) for run in runs], axis)
    return y if ctx.rank(ctx.input(1)) == 1 else ctx.reshape(y, [0] * axis + ctx.dims(ctx.y)[axis:])
