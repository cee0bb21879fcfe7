from __future__ import annotations

from compatlint.model import operators
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) < 2)
    ctx.require_reshapable(ctx.dims(ctx.x))


@replaces(" ".join(sorted(operators.UNARY)), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Applies an activation to a scalar or a vector as a matrix of one row.

        Before: Op(v)
        After:  Reshape(Op(Reshape(v, [1, n])), shape of v)

    Preconditions:
    - The input is a scalar or a vector.
    """
    dims = ctx.dims(ctx.x)
    (y,) = ctx.again(ctx.reshape(ctx.x, [1, *(dims or [1])]), *ctx.node.inputs[1:])
    return ctx.reshape(y, dims)
