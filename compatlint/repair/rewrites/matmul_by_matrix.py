from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_MATRICES = 64


@replaces("MatMul")
def rewrite(ctx: RewriteContext) -> Operand:
    """Multiplies by constant matrices one at a time and from the right, which is how importers expect weights."""
    first, second = ctx.node.reads
    is_first = ctx.editor.is_fixed(first)
    require(is_first != ctx.editor.is_fixed(second), "it needs one constant operand and one computed")
    x, weights = (second, ctx.constant(first)) if is_first else (first, ctx.constant(second))
    rank, count = ctx.rank(x), math.prod(weights.shape[:-2])
    require(2 <= weights.ndim <= rank and (is_first or count > 1))
    swapped = [*range(rank - 2), rank - 1, rank - 2] if is_first else list(range(rank))
    matrices = (weights.swapaxes(-1, -2) if is_first else weights).reshape(count, ctx.size(x, swapped[-1]), -1)
    turned = ctx.transpose(x, swapped)
    if count == 1:
        return ctx.transpose(ctx.op("MatMul", turned, matrices[0]), swapped)
    *batch, rows, width = (ctx.size(x, axis) for axis in swapped)
    require(batch[rank - weights.ndim :] == list(weights.shape[:-2]), "its operands broadcast")
    require(math.prod(batch) <= _MAX_MATRICES, f"it has more than {_MAX_MATRICES} matrices")
    stacked = ctx.reshape(turned, [None, width])
    products = [
        ctx.op("MatMul", ctx.slice(stacked, 0, k * rows, (k + 1) * rows), matrices[k % count])
        for k in range(math.prod(batch))
    ]
    return ctx.transpose(ctx.reshape(ctx.concat(products, 0), [*batch, rows, None]), swapped)
