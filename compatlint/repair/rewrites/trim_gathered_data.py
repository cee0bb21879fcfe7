from __future__ import annotations

from typing import Any

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(_trimmed_axes(ctx))


@replaces("GatherElements", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Slices the data down to the size of the indices, on the axes that are not gathered.

        Before: GatherElements(x[N, 8], i[K, 3], axis=0)
        After:  GatherElements(x[:, :3], i, axis=0)

    Preconditions:
    - On an axis that is not gathered, the indices have a static size that is not the data's.
    """
    data: Operand = ctx.x
    for axis, size in _trimmed_axes(ctx):
        data = ctx.slice(data, axis, 0, size)
    return list(ctx.again(data, ctx.input(1)))


def _trimmed_axes(ctx: NodeFacts) -> list[tuple[int, int]]:
    sizes = enumerate(zip(ctx.dims(ctx.x), ctx.dims(ctx.input(1)), strict=True))
    return [(axis, want) for axis, (have, want) in sizes if axis != ctx.axis() and want and have != want]
