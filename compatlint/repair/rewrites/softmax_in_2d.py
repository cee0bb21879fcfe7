from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import product, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Softmax LogSoftmax")
def rewrite(ctx: RewriteContext) -> Operand:
    """Normalises the rows of a matrix, where every runtime and opset agrees on the meaning."""
    dims, axis = ctx.dims(ctx.x), ctx.axis()
    require((len(dims), axis) != (2, 1))
    axes = [axis] if ctx.opset >= 13 else list(range(axis, len(dims)))
    order = [k for k in range(len(dims)) if k not in axes] + axes
    rows = ctx.reshape(ctx.transpose(ctx.x, order), [None, product([dims[k] for k in axes])])
    y = ctx.reshape(ctx.op(ctx.node.op, rows, axis=1), [dims[k] for k in order])
    return ctx.transpose(y, np.argsort(order).tolist())
