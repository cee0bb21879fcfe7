from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Shape")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces the start and end of Shape with a Slice."""
    require(ctx.attributes)
    kept = range(ctx.rank(ctx.x))[ctx.attribute("start") : ctx.attribute("end")]
    return ctx.slice(ctx.op("Shape", ctx.x), 0, kept.start, kept.stop)
