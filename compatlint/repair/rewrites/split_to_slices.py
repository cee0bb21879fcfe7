from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Split")
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Replaces Split with one Slice for each part."""
    axis, count = ctx.axis(), len(ctx.node.outputs)
    sizes = ctx.parameter("split", 1) or [math.ceil(ctx.size(ctx.x, axis) / count)] * count
    ends = list(itertools.accumulate(sizes))
    length = ctx.dims(ctx.x)[axis] or ends[-1]
    return [ctx.slice(ctx.x, axis, end - size, min(end, length)) for size, end in zip(sizes, ends, strict=True)]
