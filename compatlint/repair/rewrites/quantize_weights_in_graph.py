from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    ctx.require_constant(*ctx.node.inputs)
    require(ctx.dtype(ctx.x) == np.int8 and ctx.dtype(ctx.input(1)) == np.float32, "it does not turn int8 into float32")
    require(not ctx.attribute("block_size", 0), "it works in blocks")


@replaces("DequantizeLinear", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Stores int8 weights as floats behind a QuantizeLinear that gives the same levels back.

        Before: DequantizeLinear(q, s, z)
        After:  DequantizeLinear(QuantizeLinear((q - z) * s, s, z), s, z)

    Preconditions:
    - The inputs are constants: int8 weights and a float32 scale, not in blocks.
    - Quantising again gives exactly the same levels.
    """
    levels, scale = ctx.constant(ctx.x), ctx.constant(ctx.input(1))
    given = ctx.node.input(2)
    zero = ctx.constant(given) if given else np.zeros(scale.shape, np.int8)
    along = [-1] + [1] * (levels.ndim - 1 - ctx.axis(1)) if scale.size > 1 else []
    centred, step = levels.astype(np.float32) - zero.reshape(along), scale.reshape(along)
    with np.errstate(all="ignore"):
        weights = np.asarray(centred * step)
        require(np.array_equal(np.rint(weights / step), centred), "its scale does not give the levels back")
    quantised = ctx.op("QuantizeLinear", weights, ctx.input(1), zero, axis=ctx.axis(1) if along else None)
    return ctx.again(quantised, ctx.input(1), zero)[0]
