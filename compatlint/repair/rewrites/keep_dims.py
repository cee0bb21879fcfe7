from __future__ import annotations

from compatlint.model import operators
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(not ctx.attribute("keepdims"))
    ctx.require_reshapable(ctx.dims(ctx.y))


@replaces(operators.REDUCTIONS | {"ArgMax", "ArgMin"}, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Keeps the reduced axes, and drops them with a Reshape.

        Before: Reduce(x, keepdims=0)
        After:  Reshape(Reduce(x, keepdims=1))

    Preconditions:
    - keepdims is 0, and the result has at most one dynamic dimension.
    """
    return ctx.reshape(ctx.again(keepdims=1)[0], ctx.dims(ctx.y))
