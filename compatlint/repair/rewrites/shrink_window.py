from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _shrunk(ctx: NodeFacts) -> list[int]:
    before, after = windows.padding(ctx)
    axes = zip(windows.kernel(ctx), ctx.dims(ctx.x)[2:], before, after, strict=True)
    return [side if size is None else min(side, start + size + end) for side, size, start, end in axes]


def _preconditions(ctx: NodeFacts) -> None:
    require(windows.extents(ctx) == windows.kernel(ctx), "its window is dilated")
    kernel = _shrunk(ctx)
    if kernel == windows.kernel(ctx):
        ctx.sizes(ctx.x, 2)  # on a dynamic axis, the window may overhang at some sizes only
    require(kernel != windows.kernel(ctx), "its window fits the input")
    require(
        ctx.attribute("ceil_mode") or not ctx.attribute("count_include_pad"),
        "runtimes differ on whether the overhang counts in the average",
    )


@replaces("MaxPool AveragePool", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Shrinks a pooling window to the part that lies on the padded input.

        Before: Pool(x[5], kernel_shape=[7])
        After:  Pool(x[5], kernel_shape=[5])

    Preconditions:
    - The window is not dilated, and is longer than a static axis with its padding.
    - An average that counts its padding has ceil_mode.
    """
    return list(ctx.again(kernel_shape=_shrunk(ctx)))
