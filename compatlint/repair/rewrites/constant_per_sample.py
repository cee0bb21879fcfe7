from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    rank = ctx.rank(ctx.y)
    misfits = [value for value in ctx.node.reads if value.is_constant and ctx.rank(value) not in (0, rank - 1)]
    require(misfits and any(not value.is_constant and ctx.rank(value) == rank for value in ctx.node.reads))
    require(all(ctx.rank(value) < rank or ctx.size(value, 0) == 1 for value in misfits))


@replaces("Add Sub Mul Div Pow Min Max Sum Mean Greater Less Equal And Or Xor", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Stores each constant operand with the axes of one sample: those of the result, without the batch.

        Before: Op(x, c[1, C, H, W])
        After:  Op(x, c[C, H, W])

    Preconditions:
    - A computed operand has the rank of the result.
    - A constant operand is neither a scalar nor of one rank less, and does not vary along the batch.
    """
    rank = ctx.rank(ctx.y)
    misfits = [value for value in ctx.node.reads if value.is_constant and ctx.rank(value) not in (0, rank - 1)]

    def per_sample(value: Value) -> Operand:
        _, *sizes = [1] * (rank - ctx.rank(value)) + ctx.sizes(value)
        return ctx.constant(value).reshape(sizes)

    (y,) = ctx.again(*(per_sample(value) if value in misfits else value for value in ctx.node.reads))
    return y
