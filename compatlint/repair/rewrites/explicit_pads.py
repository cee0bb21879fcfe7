from __future__ import annotations

from typing import Any

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("auto_pad") != "NOTSET" or ctx.attribute("ceil_mode") or ctx.attribute("output_shape"))
    (before, after), extra = windows.padding(ctx), windows.overhang(ctx)
    require(min(before + after) >= 0 and not (ctx.attribute("count_include_pad") and any(extra)))


@replaces("Conv ConvTranspose MaxPool AveragePool", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Replaces auto_pad, output_shape and ceil_mode with the pads that they stand for.

        Before: Op(x, auto_pad="SAME_UPPER")
        After:  Op(x, pads=[before, after])

    Preconditions:
    - The node has auto_pad, output_shape or ceil_mode, and the sizes that decide the pads are static.
    - No pad is negative, and an average does not count what ceil_mode adds.
    """
    (before, after), extra = windows.padding(ctx), windows.overhang(ctx)
    after = [a + b for a, b in zip(after, extra, strict=True)]
    return list(ctx.again(pads=before + after, auto_pad=None, ceil_mode=None, output_shape=None))
