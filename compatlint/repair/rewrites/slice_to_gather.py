from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.plain_slice import picked_positions


def _preconditions(ctx: NodeFacts) -> None:
    picked_positions(ctx)


@replaces("Slice", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Slice with a Gather of the positions that it keeps.

        Before: x[1:6:2]
        After:  Gather(x, [1, 3, 5])

    Preconditions:
    - The bounds are constant, and each sliced axis has a static size.
    """
    y: Operand = ctx.x
    for axis, picked in picked_positions(ctx):
        y = ctx.op("Gather", y, list(picked), axis=axis)
    return y
