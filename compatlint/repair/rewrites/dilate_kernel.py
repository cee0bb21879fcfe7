from __future__ import annotations

from typing import Any

import numpy as np

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    ctx.require_constant(ctx.input(1))
    dilations = windows.per_axis(ctx, "dilations")
    require(max(dilations) > 1)


@replaces("Conv ConvTranspose", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Spreads the kernel out with zeros, in place of dilations.

        Before: Conv(x, [a, b, c], dilations=2)
        After:  Conv(x, [a, 0, b, 0, c])

    Preconditions:
    - The weights are constant, and a dilation is more than 1.
    """
    dilations, weights = windows.per_axis(ctx, "dilations"), ctx.constant(ctx.input(1))
    spread = np.zeros((*weights.shape[:2], *windows.extents(ctx)), weights.dtype)
    spread[tuple(slice(None, None, step) for step in (1, 1, *dilations))] = weights
    return list(ctx.again(ctx.x, spread, ctx.node.input(2), dilations=None, kernel_shape=windows.extents(ctx)))
