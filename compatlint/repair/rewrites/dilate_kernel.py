from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


@replaces("Conv ConvTranspose")
def rewrite(ctx: RewriteContext) -> Any:
    """Spreads the kernel out with zeros, in place of dilations."""
    gaps, weights = windows.per_axis(ctx, "dilations"), ctx.constant(ctx.input(1))
    require(max(gaps) > 1)
    spread = np.zeros((*weights.shape[:2], *windows.extents(ctx)), weights.dtype)
    spread[tuple(slice(None, None, gap) for gap in (1, 1, *gaps))] = weights
    return list(ctx.again(ctx.x, spread, ctx.node.input(2), dilations=None, kernel_shape=windows.extents(ctx)))
