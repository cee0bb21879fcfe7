from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Conv ConvTranspose MaxPool AveragePool")
def rewrite(ctx: RewriteContext) -> Operand:
    """Runs a 1-D convolution or pooling as a 2-D one, on an image that is one row high."""
    require(ctx.rank(ctx.x) == 3)
    (before,), (after,) = windows.padding(ctx)
    changed: dict[str, Any] = {"pads": [0, before, 0, after], "auto_pad": None, "output_shape": None}
    changed["kernel_shape"] = [1, *windows.kernel(ctx)]
    for name, neutral in (("strides", 1), ("dilations", 1), ("output_padding", 0)):
        if ctx.node.given(name):
            changed[name] = [neutral, *ctx.attribute(name)]
    parameters = [ctx.constant(ctx.input(1))[:, :, None], ctx.node.input(2)] if "Conv" in ctx.node.op else []
    y = ctx.again(ctx.reshape(ctx.x, [0, 0, 1, None]), *parameters, **changed)[0]
    return ctx.reshape(y, [0, 0, None])
