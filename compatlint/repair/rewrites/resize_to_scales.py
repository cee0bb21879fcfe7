from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


@replaces("Resize")
def rewrite(ctx: RewriteContext) -> Any:
    """Gives Resize constant scales in place of sizes, where those hold for every input size."""
    require(ctx.node.input(3) and ctx.attribute("keep_aspect_ratio_policy", "stretch") == "stretch")
    ratios = [ctx.editor.plan.ratio(ctx.x, k, ctx.y, k) for k in range(ctx.rank(ctx.x))]
    # A scale that float32 rounds down loses a row at some sizes, and one that it rounds up moves the samples.
    if not all(ratio and Fraction(float(np.float32(ratio))) == ratio for ratio in ratios):
        raise NeedsSizesError if None in ratios else NotApplicableError("float32 cannot hold its scales exactly")
    return list(ctx.again(ctx.x, ctx.node.input(1), np.array(ratios, np.float32), axes=None))
