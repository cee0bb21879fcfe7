from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("ScatterND")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces an assignment to neighbouring rows, as in `x[2:4] = u`, with a Concat of what stays and what is new."""
    require(ctx.attribute("reduction", "none") == "none", "it combines the updates with the old values")
    indices, length = ctx.constant(ctx.input(1)), ctx.size(ctx.x, 0)
    rows = indices.reshape(-1) % length
    require(indices.shape[-1] == 1 and rows.size and (np.diff(rows) == 1).all(), "it writes to no single run of rows")
    start, stop = int(rows[0]), int(rows[-1]) + 1
    updates = ctx.input(2) if indices.ndim == 2 else ctx.reshape(ctx.input(2), [rows.size, *ctx.dims(ctx.x)[1:]])
    before = [ctx.slice(ctx.x, 0, 0, start)] if start else []
    after = [ctx.slice(ctx.x, 0, stop, length)] if stop < length else []
    return ctx.concat([*before, updates, *after], 0)
