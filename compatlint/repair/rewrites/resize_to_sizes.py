from __future__ import annotations

from typing import Any

import numpy as np

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.opset >= 11 and not ctx.node.input(3) and not ctx.attribute("axes"))
    sizes = ctx.sizes(ctx.y)
    # Coordinates follow the scales, so those must be exactly the ratio of the sizes.
    require(np.allclose(ctx.constant(ctx.input(2)) * ctx.sizes(ctx.x), sizes), "its scales give no whole sizes")


@replaces("Resize", otherwise="resize-to-matmul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Gives Resize the size of its output in place of scales.

        Before: Resize(x, scales=s)
        After:  Resize(x, sizes=s * shape(x))

    Preconditions:
    - The opset is 11 or later, and the node has constant scales for every axis.
    - The shapes are static, and the scales give whole sizes.
    """
    sizes = ctx.sizes(ctx.y)
    unused = None if ctx.opset >= 13 else np.zeros(0, np.float32)
    return list(ctx.again(ctx.x, ctx.node.input(1) or unused, unused, sizes))
