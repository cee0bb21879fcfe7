from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("GatherElements")
def rewrite(ctx: RewriteContext) -> Any:
    """Slices the data down to the size of the indices, on the axes that are not gathered."""
    data: Operand = ctx.x
    for axis, (have, want) in enumerate(zip(ctx.dims(ctx.x), ctx.dims(ctx.input(1)), strict=True)):
        if axis != ctx.axis() and want and have != want:
            data = ctx.slice(data, axis, 0, want)
    require(data is not ctx.x)
    return list(ctx.again(data, ctx.input(1)))
