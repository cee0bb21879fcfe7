from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def explicit_target(ctx: NodeFacts) -> list[int | None]:
    """Returns the result's sizes as a target that has a 0 only for a dynamic batch."""
    target = ctx.dims(ctx.y)
    if target and target[0] is None and ctx.rank(ctx.x) and ctx.facts.plan.same_size(ctx.x, 0, ctx.y, 0):
        target[0] = 0
    ctx.require_reshapable(target)
    return target


def _preconditions(ctx: NodeFacts) -> None:
    require(0 in ctx.constant(ctx.input(1))[1:])
    explicit_target(ctx)


@replaces("Reshape", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Writes out the sizes that a Reshape copies from its input with a 0.

        Before: Reshape(x[N, 4, 6], [0, 0, 2, 3])
        After:  Reshape(x, [0, 4, 2, 3])

    Preconditions:
    - The target is constant, and has a 0 after its first place.
    - Apart from the batch, the result has at most one dynamic dimension.
    """
    return ctx.reshape(ctx.x, explicit_target(ctx))
