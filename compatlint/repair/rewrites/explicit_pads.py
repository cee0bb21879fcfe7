from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


@replaces("Conv ConvTranspose MaxPool AveragePool")
def rewrite(ctx: RewriteContext) -> Any:
    """Replaces auto_pad, output_shape and ceil_mode with the pads that they stand for."""
    require(ctx.attribute("auto_pad") != "NOTSET" or ctx.attribute("ceil_mode") or ctx.attribute("output_shape"))
    (before, after), extra = windows.padding(ctx), windows.overhang(ctx)
    require(min(before + after) >= 0 and not (ctx.attribute("count_include_pad") and any(extra)))
    after = [a + b for a, b in zip(after, extra, strict=True)]
    return list(ctx.again(pads=before + after, auto_pad=None, ceil_mode=None, output_shape=None))
