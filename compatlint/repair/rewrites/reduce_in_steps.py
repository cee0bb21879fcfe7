from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("ReduceMean ReduceSum ReduceMax ReduceMin")
def rewrite(ctx: RewriteContext) -> Operand:
    """Reduces over two axes at a time."""
    axes = sorted(axis % ctx.rank(ctx.x) for axis in ctx.parameter("axes", 1, []))
    require(len(axes) > 2, "it names fewer than three axes")
    require(ctx.node.op != "ReduceMean" or ctx.dtype(ctx.x).kind == "f", "each mean of integers would round")
    y: Operand = ctx.x
    while axes:  # from the back, so that dropping an axis does not renumber those that are left
        y, axes = ctx.with_axes(ctx.node.op, y, axes[-2:], keepdims=ctx.attribute("keepdims")), axes[:-2]
    return y
