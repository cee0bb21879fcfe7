from __future__ import annotations

from typing import Any

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) == 3)
    windows.padding(ctx)
    ctx.require_reshapable([0, 0, ctx.dims(ctx.x)[2]])
    ctx.require_constant(ctx.node.input(1))


@replaces("Conv ConvTranspose MaxPool AveragePool", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Runs a 1-D convolution or pooling as a 2-D one, on an image that is one row high.

        Before: Op(x[N, C, W])
        After:  Reshape(Op(Reshape(x, [N, C, 1, W])), [N, C, -1])

    Preconditions:
    - The input has one spatial axis, and the sizes that decide the pads are static.
    - A convolution has constant weights.
    """
    (before,), (after,) = windows.padding(ctx)
    changed: dict[str, Any] = {"pads": [0, before, 0, after], "auto_pad": None, "output_shape": None}
    changed["kernel_shape"] = [1, *windows.kernel(ctx)]
    for name, neutral in (("strides", 1), ("dilations", 1), ("output_padding", 0)):
        if ctx.node.given(name):
            changed[name] = [neutral, *ctx.attribute(name)]
    parameters = [ctx.constant(ctx.input(1))[:, :, None], ctx.node.input(2)] if "Conv" in ctx.node.op else []
    y = ctx.again(ctx.reshape(ctx.x, [0, 0, 1, ctx.dims(ctx.x)[2]]), *parameters, **changed)[0]
    return ctx.reshape(y, [0, 0, ctx.dims(ctx.y)[2]])
