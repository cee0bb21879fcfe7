from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.constant_reshape import target_for


def _preconditions(ctx: NodeFacts) -> None:
    ctx.require_reshapable(target_for(ctx))


@replaces("Flatten Squeeze Unsqueeze", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Flatten, Squeeze or Unsqueeze with a Reshape.

        Before: Flatten(x), Squeeze(x), Unsqueeze(x)
        After:  Reshape(x, constant shape)

    Preconditions:
    - At most one dynamic dimension of the result is not in the place that it has in the input.
    """
    return ctx.reshape(ctx.x, target_for(ctx))
