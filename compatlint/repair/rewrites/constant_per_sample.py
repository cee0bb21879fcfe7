from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Add Sub Mul Div Pow Min Max Sum Mean Greater Less Equal And Or Xor")
def rewrite(ctx: RewriteContext) -> Operand:
    """Stores each constant operand with the axes of one sample: those of the result, without the batch."""
    rank = ctx.rank(ctx.y)
    misfits = [value for value in ctx.node.reads if value.is_constant and ctx.rank(value) not in (0, rank - 1)]
    require(misfits and any(not value.is_constant and ctx.rank(value) == rank for value in ctx.node.reads))

    def per_sample(value: Value) -> Operand:
        batch, *sizes = [1] * (rank - ctx.rank(value)) + ctx.sizes(value)
        require(batch == 1)
        return ctx.constant(value).reshape(sizes)

    (y,) = ctx.again(*(per_sample(value) if value in misfits else value for value in ctx.node.reads))
    return y
