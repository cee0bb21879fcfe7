from __future__ import annotations

import itertools
import math

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces


def _preconditions(ctx: NodeFacts) -> None:
    if not ctx.parameter("split", 1):
        ctx.require_static(ctx.x, ctx.axis())


@replaces("Split", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Replaces Split with one Slice for each part.

        Before: Split(x, [2, 3])
        After:  x[0:2], x[2:5]

    Preconditions:
    - The sizes of the parts are constant, or else the axis has a static size.
    """
    axis, count = ctx.axis(), len(ctx.node.outputs)
    sizes = ctx.parameter("split", 1) or [math.ceil(ctx.size(ctx.x, axis) / count)] * count
    ends = list(itertools.accumulate(sizes))
    length = ctx.dims(ctx.x)[axis] or ends[-1]
    return [ctx.slice(ctx.x, axis, end - size, min(end, length)) for size, end in zip(sizes, ends, strict=True)]
