from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    if ctx.node.op == "Add":
        require(any(value.producer and value.producer.op == "Conv" for value in ctx.node.reads))


@replaces("MatMul Gemm Conv Pow Add", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Puts a Reshape that changes nothing after the node, or before an Add, so that two nodes are not fused.

        Before: Op(x)
        After:  Reshape(Op(x), same shape)

        Before: Add(Conv(x), y)
        After:  Add(Reshape(Conv(x)), Reshape(y))

    Preconditions:
    - An Add reads a Conv.
    """
    if ctx.node.op == "Add":
        return ctx.op("Add", *(ctx.reshape(v, [dim or 0 for dim in ctx.dims(v)]) for v in ctx.node.reads))
    return ctx.reshape(ctx.again()[0], [dim or 0 for dim in ctx.dims(ctx.y)])
