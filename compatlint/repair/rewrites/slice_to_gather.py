from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.plain_slice import picked_positions

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Slice")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Slice with a Gather of the positions that it keeps."""
    y: Operand = ctx.x
    for axis, picked in picked_positions(ctx):
        y = ctx.op("Gather", y, list(picked), axis=axis)
    return y
