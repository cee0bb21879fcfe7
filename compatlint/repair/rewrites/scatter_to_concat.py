from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("reduction", "none") == "none", "it combines the updates with the old values")
    indices = ctx.constant(ctx.input(1))
    length = ctx.size(ctx.x, 0)
    rows = indices.reshape(-1) % length
    require(indices.shape[-1] == 1 and rows.size and (np.diff(rows) == 1).all(), "it writes to no single run of rows")


@replaces("ScatterND", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces an assignment to neighbouring rows, as in `x[2:4] = u`, with a Concat of what stays and what is new.

        Before: ScatterND(x, [[2], [3]], u)
        After:  Concat(x[:2], u, x[4:])

    Preconditions:
    - There is no reduction, and the first axis has a static size.
    - The indices are constant, and name one run of neighbouring rows.
    """
    indices, length = ctx.constant(ctx.input(1)), ctx.size(ctx.x, 0)
    rows = indices.reshape(-1) % length
    start, stop = int(rows[0]), int(rows[-1]) + 1
    updates = ctx.input(2) if indices.ndim == 2 else ctx.reshape(ctx.input(2), [rows.size, *ctx.dims(ctx.x)[1:]])
    before = [ctx.slice(ctx.x, 0, 0, start)] if start else []
    after = [ctx.slice(ctx.x, 0, stop, length)] if stop < length else []
    return ctx.concat([*before, updates, *after], 0)
