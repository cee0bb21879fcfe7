from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    axis = ctx.attribute("time_axis")
    lengths, steps = _distinct_lengths(ctx), ctx.size(ctx.x, axis)
    require(len(lengths) == 1 and 0 < lengths[0] <= steps, "its sequences differ in length")


@replaces("ReverseSequence", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Reverses with a Gather, where every sequence of the batch has the same fixed length.

        Before: ReverseSequence(x, [n, n, ...])
        After:  Gather(x, [n - 1, ..., 0, n, n + 1, ...])

    Preconditions:
    - The time axis has a static size, and every sequence has the same constant length.
    """
    axis = ctx.attribute("time_axis")
    lengths, steps = _distinct_lengths(ctx), ctx.size(ctx.x, axis)
    return ctx.op("Gather", ctx.x, [*reversed(range(lengths[0])), *range(lengths[0], steps)], axis=axis)


def _distinct_lengths(ctx: NodeFacts) -> np.ndarray:
    given = ctx.input(1)
    while given.producer and given.producer.op in ("Expand", "Tile", "Identity"):  # over a dynamic batch
        given = given.producer.reads[0]
    return np.unique(ctx.constant(given))
