from __future__ import annotations

import math

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_MATRICES = 64


def _preconditions(ctx: NodeFacts) -> None:
    first, second = ctx.node.reads
    is_first = ctx.facts.is_fixed(first)
    require(is_first != ctx.facts.is_fixed(second), "it needs one constant operand and one computed")
    x, weights = (second, first) if is_first else (first, second)
    rank, stack = ctx.rank(x), ctx.sizes(weights)[:-2]
    require(2 <= ctx.rank(weights) <= rank and (is_first or math.prod(stack) > 1))
    ctx.require_static(x, -2 if is_first else -1)
    if math.prod(stack) > 1:
        batch = ctx.sizes(x)[:-2]
        require(batch[-len(stack) :] == stack, "its operands broadcast")
        require(math.prod(batch) <= _MAX_MATRICES, f"it has more than {_MAX_MATRICES} matrices")


@replaces("MatMul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Multiplies by constant matrices one at a time and from the right, which is how importers expect weights.

        Before: MatMul(w, x)
        After:  Transpose(MatMul(Transpose(x), Transpose(w)))

        Before: MatMul(x, w[B, K, N])
        After:  Concat(MatMul(x[0], w[0]), ..., MatMul(x[B - 1], w[B - 1]))

    Preconditions:
    - Exactly one operand is constant. It comes first or holds several matrices, and has no more axes than the other.
    - With several matrices, the shapes are static, the operands do not broadcast, and there are at most 64 products.
    """
    first, second = ctx.node.reads
    is_first = ctx.facts.is_fixed(first)
    x, weights = (second, ctx.constant(first)) if is_first else (first, ctx.constant(second))
    rank, count = ctx.rank(x), math.prod(weights.shape[:-2])
    swapped = [*range(rank - 2), rank - 1, rank - 2] if is_first else list(range(rank))
    matrices = (weights.swapaxes(-1, -2) if is_first else weights).reshape(count, ctx.size(x, swapped[-1]), -1)
    turned = ctx.transpose(x, swapped)
    if count == 1:
        return ctx.transpose(ctx.op("MatMul", turned, matrices[0]), swapped)
    *batch, rows, width = (ctx.size(x, axis) for axis in swapped)
    stacked = ctx.reshape(turned, [None, width])
    products = [
        ctx.op("MatMul", ctx.slice(stacked, 0, k * rows, (k + 1) * rows), matrices[k % count])
        for k in range(math.prod(batch))
    ]
    return ctx.transpose(ctx.reshape(ctx.concat(products, 0), [*batch, rows, None]), swapped)
