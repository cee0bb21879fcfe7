from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.constant_reshape import target_for

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Flatten Squeeze Unsqueeze")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Flatten, Squeeze or Unsqueeze with a Reshape."""
    return ctx.reshape(ctx.x, target_for(ctx))
