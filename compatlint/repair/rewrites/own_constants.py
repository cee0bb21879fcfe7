from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


@replaces("Gather Add Sub Mul Div MatMul")
def rewrite(ctx: RewriteContext) -> Any:
    """Gives a node its own copy of each small constant that it shares with others."""
    shared = [v for v in ctx.node.reads if v.is_constant and len(v.readers) > 1 and math.prod(ctx.sizes(v)) <= 4096]
    require(shared)
    return list(ctx.again(*(ctx.constant(v) if v and v in shared else v for v in ctx.node.inputs)))
