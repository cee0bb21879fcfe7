from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("largest", 1) == 0)
    require(ctx.dtype(ctx.x).kind == "f", "its smallest integer has no negative")


@replaces("TopK", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Finds the smallest elements as the largest of the negated ones.

        Before: TopK(x, k, largest=0)
        After:  TopK(-x, k), with the values negated back

    Preconditions:
    - The node asks for the smallest elements of a float tensor.
    """
    values, indices = ctx.again(ctx.op("Neg", ctx.x), ctx.input(1), largest=None)
    return [ctx.op("Neg", values), indices]
