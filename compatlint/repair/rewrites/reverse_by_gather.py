from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("ReverseSequence")
def rewrite(ctx: RewriteContext) -> Operand:
    """Reverses with a Gather, where every sequence of the batch has the same fixed length."""
    given, axis = ctx.input(1), ctx.attribute("time_axis")
    while given.producer and given.producer.op in ("Expand", "Tile", "Identity"):  # over an open batch
        given = given.producer.reads[0]
    lengths, steps = np.unique(ctx.constant(given)), ctx.size(ctx.x, axis)
    require(len(lengths) == 1 and 0 < lengths[0] <= steps, "its sequences differ in length")
    return ctx.op("Gather", ctx.x, [*reversed(range(lengths[0])), *range(lengths[0], steps)], axis=axis)
