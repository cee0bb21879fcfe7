from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


_BROADCASTING = (
    "Add Sub Mul Div Pow Min Max Sum Greater Less GreaterOrEqual LessOrEqual Equal And Or Xor Where PRelu Expand"
)


@replaces(_BROADCASTING)
def rewrite(ctx: RewriteContext) -> Any:
    """Gives every operand the rank of the result, and lifts scalars and vectors to rank 2."""
    rank = max(ctx.rank(ctx.y), 2)
    operands = ctx.node.reads[:1] if ctx.node.op == "Expand" else ctx.node.reads
    require(any(ctx.rank(value) < rank for value in operands))

    def lifted(value: Value) -> Operand:
        ones = [1] * (rank - ctx.rank(value))
        if ones and ctx.editor.is_fixed(value):
            return ctx.constant(value).reshape(ones + ctx.sizes(value))
        return ctx.reshape(value, [*ones, *ctx.dims(value)]) if ones else value

    (y,) = ctx.again(*map(lifted, operands), *ctx.node.reads[len(operands) :])
    return y if rank == ctx.rank(ctx.y) else ctx.reshape(y, ctx.dims(ctx.y))
