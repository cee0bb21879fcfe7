from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_BIAS = {"LayerNormalization": 2, "LSTM": 3}


def _shape(ctx: NodeFacts) -> list[int]:
    sizes = ctx.sizes(ctx.input(1))
    return [sizes[0], 2 * sizes[1]] if ctx.node.op == "LSTM" else sizes


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.node.input(_BIAS[ctx.node.op]) is None)
    _shape(ctx)


@replaces(" ".join(_BIAS), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Gives a layer that has no bias one of zeros.

        Before: LayerNormalization(x, scale)
        After:  LayerNormalization(x, scale, zeros)

    Preconditions:
    - The node has no bias, and its weights have static sizes.
    """
    position, inputs = _BIAS[ctx.node.op], ctx.node.inputs
    return list(ctx.again(*inputs[:position], np.zeros(_shape(ctx), ctx.dtype(ctx.x)), *inputs[position + 1 :]))
