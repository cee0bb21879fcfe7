from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.y) == 1)
    for value in ctx.node.reads:
        require(not ctx.may_be_empty(value), "one of its inputs may be empty")


@replaces("Concat", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Concatenates vectors as matrices of one row.

        Before: Concat(a, b, axis=0)
        After:  Reshape(Concat(Reshape(a, [1, -1]), Reshape(b, [1, -1]), axis=1), [-1])

    Preconditions:
    - The inputs are vectors, and none can be empty.
    """
    rows = [
        ctx.constant(value).reshape(1, -1) if ctx.facts.is_fixed(value) else ctx.op("Reshape", value, [1, -1])
        for value in ctx.node.reads
    ]
    return ctx.op("Reshape", ctx.concat(rows, 1), [-1])
