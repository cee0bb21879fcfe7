from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attributes)


@replaces("Shape", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces the start and end of Shape with a Slice.

        Before: Shape(x, start=a, end=b)
        After:  Shape(x)[a:b]

    Preconditions:
    - The node has a start or an end.
    """
    kept = range(ctx.rank(ctx.x))[ctx.attribute("start") : ctx.attribute("end")]
    return ctx.slice(ctx.op("Shape", ctx.x), 0, kept.start, kept.stop)
