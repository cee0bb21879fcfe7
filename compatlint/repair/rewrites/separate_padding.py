from __future__ import annotations

from typing import Any

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    before, after = windows.padding(ctx)
    require(any(before + after) and min(before + after) >= 0)
    if ctx.node.op == "ConvTranspose":
        return
    require(ctx.node.op == "Conv" or ctx.attribute("count_include_pad"), "it leaves the padding out of its average")
    if ctx.attribute("ceil_mode"):
        # A last window that starts in the padding is dropped, but not once the padding is part of the input.
        starts = zip(ctx.sizes(ctx.y, 2), windows.per_axis(ctx, "strides"), strict=True)
        ends = zip(ctx.sizes(ctx.x, 2), before, after, windows.extents(ctx), strict=True)
        require(
            all((n - 1) * step >= size + a + b - k for (n, step), (size, a, b, k) in zip(starts, ends, strict=True))
        )


@replaces("Conv ConvTranspose AveragePool", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Pads before the node, or for ConvTranspose crops after it, in a node of its own.

        Before: Conv(x, pads=p)
        After:  Conv(Pad(x, p))

        Before: ConvTranspose(x, pads=p)
        After:  Slice(ConvTranspose(x), p)

    Preconditions:
    - There is padding, none of it is negative, and the sizes that decide it are static.
    - An average counts its padding, and ceil_mode drops no window that starts there.
    """
    before, after = windows.padding(ctx)
    bare = {"pads": None, "auto_pad": None, "output_shape": None, "count_include_pad": None}
    if ctx.node.op == "ConvTranspose":
        (y,) = ctx.again(**bare)
        for axis, (start, end) in enumerate(zip(before, after, strict=True), 2):
            y = ctx.slice(y, axis, start, -end or 2**31 - 1) if start or end else y
        return y
    return list(ctx.again(ctx.pad(ctx.x, [0, 0, *before, 0, 0, *after]), *ctx.node.inputs[1:], **bare))
