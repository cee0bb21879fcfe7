from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("MatMul Gemm Conv Pow Add")
def rewrite(ctx: RewriteContext) -> Operand:
    """Puts a Reshape that changes nothing after the node, or before an Add, so that two nodes are not fused."""
    if ctx.node.op == "Add":
        require(any(value.producer and value.producer.op == "Conv" for value in ctx.node.reads))
        return ctx.op("Add", *(ctx.reshape(v, [dim or 0 for dim in ctx.dims(v)]) for v in ctx.node.reads))
    return ctx.reshape(ctx.again()[0], [dim or 0 for dim in ctx.dims(ctx.y)])
