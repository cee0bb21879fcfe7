from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.spell_out_reshape import explicit_target


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) > 2 and ctx.rank(ctx.y) > 2)
    explicit_target(ctx)


@replaces("Reshape", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Reshapes by way of a matrix, so that an importer cannot take the node for a transpose.

        Before: Reshape(x[N, C, H, W], [N, H, W, C])
        After:  Reshape(Reshape(x, [0, -1]), [N, H, W, C])

    Preconditions:
    - The input and the result have more than two axes.
    - Apart from the batch, the result has at most one dynamic dimension.
    """
    return ctx.reshape(ctx.reshape(ctx.x, [0, None]), explicit_target(ctx))
