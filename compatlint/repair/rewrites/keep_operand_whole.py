from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Mul")
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Passes a sum through Max(x, x) before it is multiplied, so that no optimiser multiplies it out.

    An optimiser would remove an Identity or a Reshape first.
    """
    sums = [value for value in ctx.node.reads if value.producer and value.producer.op in ("Add", "Sub")]
    require(sums and ctx.dtype(ctx.y).kind == "f", "neither factor is a sum of floats")
    return [*ctx.again(*(ctx.op("Max", value, value) if value in sums else value for value in ctx.node.reads))]
