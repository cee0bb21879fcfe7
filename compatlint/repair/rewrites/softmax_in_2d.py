from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import product, replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    dims, axis = ctx.dims(ctx.x), ctx.axis()
    require((len(dims), axis) != (2, 1))
    axes = [axis] if ctx.opset >= 13 else list(range(axis, len(dims)))
    ctx.require_static(ctx.x, *axes)
    ctx.require_reshapable(dims)


@replaces("Softmax LogSoftmax", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Normalises the rows of a matrix, where every runtime and opset agrees on the meaning.

        Before: Softmax(x, axis)
        After:  Transpose(Reshape(Softmax(Reshape(Transpose(x), [-1, size]), axis=1)))

    Preconditions:
    - The input is not already a matrix that is normalised along its rows.
    - The normalised axes have static sizes, and at most one other is dynamic.
    """
    dims, axis = ctx.dims(ctx.x), ctx.axis()
    axes = [axis] if ctx.opset >= 13 else list(range(axis, len(dims)))
    order = [k for k in range(len(dims)) if k not in axes] + axes
    rows = ctx.reshape(ctx.transpose(ctx.x, order), [None, product([dims[k] for k in axes])])
    y = ctx.reshape(ctx.op(ctx.node.op, rows, axis=1), [dims[k] for k in order])
    return ctx.transpose(y, np.argsort(order).tolist())
