from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    a, b = ctx.x, ctx.input(1)
    require(set(ctx.dims(b)[:-2]) <= {1} and (ctx.rank(a), ctx.rank(b)) != (2, 2))
    ctx.require_static(a, -1)
    ctx.require_reshapable(ctx.dims(ctx.y))


@replaces("MatMul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Folds the batch into the rows, where the second operand is one matrix or a vector.

        Before: MatMul(a[B, M, K], b[K, N])
        After:  Reshape(MatMul(Reshape(a, [-1, K]), b), [B, M, N])

    Preconditions:
    - The second operand is one matrix or a vector, and the operands are not both matrices already.
    - K is static, and the result has at most one dynamic dimension.
    """
    a, b = ctx.x, ctx.input(1)
    inner = ctx.size(a, -1)
    matrix = ctx.constant(b).reshape(inner, -1) if ctx.facts.is_fixed(b) else ctx.reshape(b, [inner, None])
    return ctx.reshape(ctx.op("MatMul", ctx.reshape(a, [None, inner]), matrix), ctx.dims(ctx.y))
