from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


@replaces("Resize", otherwise="resize-to-matmul")
def rewrite(ctx: RewriteContext) -> Any:
    """Gives Resize the size of its output in place of scales."""
    require(ctx.opset >= 11 and not ctx.node.input(3) and not ctx.attribute("axes"))
    sizes = ctx.sizes(ctx.y)
    # Coordinates follow the scales, so those must be exactly the ratio of the sizes.
    require(np.allclose(ctx.constant(ctx.input(2)) * ctx.sizes(ctx.x), sizes), "its scales give no whole sizes")
    unused = None if ctx.opset >= 13 else np.zeros(0, np.float32)
    return list(ctx.again(ctx.x, ctx.node.input(1) or unused, unused, sizes))
