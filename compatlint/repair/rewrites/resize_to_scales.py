from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.node.input(3) and ctx.attribute("keep_aspect_ratio_policy", "stretch") == "stretch")
    ratios = [ctx.facts.plan.ratio(ctx.x, k, ctx.y, k) for k in range(ctx.rank(ctx.x))]
    # A scale that float32 rounds down loses a row at some sizes, and one that it rounds up moves the samples.
    if not all(ratio and Fraction(float(np.float32(ratio))) == ratio for ratio in ratios):
        raise NeedsSizesError if None in ratios else NotApplicableError("float32 cannot hold its scales exactly")


@replaces("Resize", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Gives Resize constant scales in place of sizes, where those hold for every input size.

        Before: Resize(x, sizes=s)
        After:  Resize(x, scales=s / shape(x))

    Preconditions:
    - The node is given sizes, and does not keep the aspect ratio.
    - Each ratio is the same at every input size, and float32 holds it exactly.
    """
    ratios = [ctx.facts.plan.ratio(ctx.x, k, ctx.y, k) for k in range(ctx.rank(ctx.x))]
    return list(ctx.again(ctx.x, ctx.node.input(1), np.array(ratios, np.float32), axes=None))
