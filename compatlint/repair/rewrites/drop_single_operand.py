from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(len(ctx.node.inputs) == 1)


@replaces("Concat Max Mean Min Sum", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Removes a Concat, Max, Mean, Min or Sum that has only one input.

        Before: Sum(x)
        After:  x

    Preconditions:
    - The node has one input.
    """
    return ctx.x
