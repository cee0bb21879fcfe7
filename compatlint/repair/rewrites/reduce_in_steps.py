from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    axes = sorted(axis % ctx.rank(ctx.x) for axis in ctx.parameter("axes", 1, []))
    require(len(axes) > 2, "it names fewer than three axes")
    require(ctx.node.op != "ReduceMean" or ctx.dtype(ctx.x).kind == "f", "each mean of integers would round")


@replaces("ReduceMean ReduceSum ReduceMax ReduceMin", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Reduces over two axes at a time.

        Before: Reduce(x, [1, 2, 3])
        After:  Reduce(Reduce(x, [2, 3]), [1])

    Preconditions:
    - The axes are constant, and there are at least three.
    - A mean is of floats.
    """
    axes = sorted(axis % ctx.rank(ctx.x) for axis in ctx.parameter("axes", 1, []))
    y: Operand = ctx.x
    while axes:  # from the back, so that dropping an axis does not renumber those that are left
        y, axes = ctx.with_axes(ctx.node.op, y, axes[-2:], keepdims=ctx.attribute("keepdims")), axes[:-2]
    return y
