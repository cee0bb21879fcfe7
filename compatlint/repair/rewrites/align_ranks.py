from __future__ import annotations

from typing import Any

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_BROADCASTING = (
    "Add Sub Mul Div Pow Min Max Sum Greater Less GreaterOrEqual LessOrEqual Equal And Or Xor Where PRelu Expand"
)


def _preconditions(ctx: NodeFacts) -> None:
    rank = max(ctx.rank(ctx.y), 2)
    operands = ctx.node.reads[:1] if ctx.node.op == "Expand" else ctx.node.reads
    require(any(ctx.rank(value) < rank for value in operands))
    for value in operands:
        if ctx.rank(value) < rank:
            ctx.require_reshapable(ctx.dims(value))


@replaces(_BROADCASTING, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Gives every operand the rank of the result, and lifts scalars and vectors to rank 2.

        Before: Op(a, b)
        After:  Op(Reshape(a, [1, ..., *shape(a)]), Reshape(b, [1, ..., *shape(b)]))

    Preconditions:
    - An operand has a lower rank than the result, or than 2.
    - Each such operand has at most one dynamic dimension.
    """
    rank = max(ctx.rank(ctx.y), 2)
    operands = ctx.node.reads[:1] if ctx.node.op == "Expand" else ctx.node.reads

    def lifted(value: Value) -> Operand:
        ones = [1] * (rank - ctx.rank(value))
        if ones and ctx.facts.is_fixed(value):
            return ctx.constant(value).reshape(ones + ctx.sizes(value))
        return ctx.reshape(value, [*ones, *ctx.dims(value)]) if ones else value

    (y,) = ctx.again(*map(lifted, operands), *ctx.node.reads[len(operands) :])
    return y if rank == ctx.rank(ctx.y) else ctx.reshape(y, ctx.dims(ctx.y))
