from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 0)


@replaces("Flatten Reshape Unsqueeze", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Gives a scalar its axes with Expand, for a runtime that cannot reshape one.

        Before: Reshape(scalar, [1, ..., 1])
        After:  Expand(scalar, [1, ..., 1])

    Preconditions:
    - The input is a scalar.
    """
    return ctx.op("Expand", ctx.x, [1] * ctx.rank(ctx.y)) if ctx.rank(ctx.y) else ctx.x
