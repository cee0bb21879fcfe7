from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("MaxPool AveragePool")
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Shrinks a pooling window to the part that lies on the padded input."""
    before, after = windows.padding(ctx)
    require(windows.extents(ctx) == windows.kernel(ctx), "its window is dilated")
    axes = zip(windows.kernel(ctx), ctx.dims(ctx.x)[2:], before, after, strict=True)
    kernel = [side if size is None else min(side, start + size + end) for side, size, start, end in axes]
    if kernel == windows.kernel(ctx):
        ctx.sizes(ctx.x, 2)  # on an open axis, the window may overhang at some sizes only
    require(kernel != windows.kernel(ctx), "its window fits the input")
    require(
        ctx.attribute("ceil_mode") or not ctx.attribute("count_include_pad"),
        "runtimes differ on whether the overhang counts in the average",
    )
    return list(ctx.again(kernel_shape=kernel))
