from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.plain_slice import picked_positions


def _preconditions(ctx: NodeFacts) -> None:
    require(all(picked for _, picked in picked_positions(ctx)), "it selects nothing, and so would a Gather")


@replaces("Slice", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Slice with a Gather of the positions that it keeps.

        Before: x[1:6:2]
        After:  Gather(x, [1, 3, 5])

    Preconditions:
    - The bounds are constant, and each sliced axis has a static size.
    - The result is not empty.
    """
    y: Operand = ctx.x
    for axis, picked in picked_positions(ctx):
        y = ctx.op("Gather", y, list(picked), axis=axis)
    return y
