from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 1 and ctx.rank(ctx.input(1)) > 1)


@replaces("MatMul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Multiplies a vector as a matrix of one row.

        Before: MatMul(v, m)
        After:  Squeeze(MatMul(Unsqueeze(v, 0), m), rank - 2)

    Preconditions:
    - The first operand is a vector, and the second is not.
    """
    product = ctx.op("MatMul", ctx.with_axes("Unsqueeze", ctx.x, [0]), ctx.input(1))
    return ctx.with_axes("Squeeze", product, [ctx.rank(ctx.input(1)) - 2])
