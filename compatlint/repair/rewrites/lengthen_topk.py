from __future__ import annotations

from typing import Any

import numpy as np

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    shape, dtype, axis = ctx.sizes(ctx.x), ctx.dtype(ctx.x), ctx.axis(-1)
    require(ctx.size(ctx.y, axis) == shape[axis] and dtype.kind == "f")


@replaces("TopK", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Appends one element that can never be chosen, so that k is less than the length of the axis.

        Before: TopK(x, k)
        After:  TopK(Concat(x, -inf), k)

    Preconditions:
    - The input is a float with a static shape, and k is the length of the axis.
    """
    shape, dtype, axis = ctx.sizes(ctx.x), ctx.dtype(ctx.x), ctx.axis(-1)
    shape[axis] = 1
    loser = np.full(shape, -np.inf if ctx.attribute("largest", 1) else np.inf, dtype)
    return list(ctx.again(ctx.concat([ctx.x, loser], axis), *ctx.node.inputs[1:]))
