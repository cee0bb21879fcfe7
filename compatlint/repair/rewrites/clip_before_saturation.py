from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_SATURATED = 20.0  # tanh(20) is 1 even in float64


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.bounds(ctx.x).peak > _SATURATED, "its input is small already")


@replaces("Tanh", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Clips the input of a Tanh where the result has long been 1 or -1.

        Before: Tanh(x)
        After:  Tanh(Clip(x, -20, 20))

    Preconditions:
    - The input can be larger than that.
    """
    return ctx.op("Tanh", ctx.clip(ctx.x, -_SATURATED, _SATURATED))
