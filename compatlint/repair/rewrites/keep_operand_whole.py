from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    sums = [value for value in ctx.node.reads if value.producer and value.producer.op in ("Add", "Sub")]
    require(sums and ctx.dtype(ctx.y).kind == "f", "neither factor is a sum of floats")


@replaces("Mul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Passes a sum through Max(x, x) before it is multiplied, so that no optimiser multiplies it out.

        Before: (a + b) * c
        After:  Max(a + b, a + b) * c

    An optimiser would remove an Identity or a Reshape first.

    Preconditions:
    - A factor is a sum or a difference of floats.
    """
    sums = [value for value in ctx.node.reads if value.producer and value.producer.op in ("Add", "Sub")]
    return [*ctx.again(*(ctx.op("Max", value, value) if value in sums else value for value in ctx.node.reads))]
