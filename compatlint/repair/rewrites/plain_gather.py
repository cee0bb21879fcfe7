from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    indices = ctx.constant(ctx.input(1))
    require(indices.size and (indices.ndim != 1 or indices.min() < 0))
    axis = ctx.axis()
    if indices.min() < 0:
        ctx.require_static(ctx.x, axis)
    if indices.ndim != 1:
        ctx.require_reshapable(ctx.dims(ctx.y)[axis:])


@replaces("Gather", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Gathers with a flat list of indices that count from the front, then reshapes.

        Before: Gather(x, [[-1, 0]])
        After:  Reshape(Gather(x, [size - 1, 0]))

    Preconditions:
    - The indices are constant, and are negative or not a vector.
    - With negative indices, the axis has a static size.
    """
    indices, axis = ctx.constant(ctx.input(1)), ctx.axis()
    if indices.min() < 0:
        indices = indices % ctx.size(ctx.x, axis)
    y = ctx.op("Gather", ctx.x, indices.reshape(-1), axis=axis)
    return y if indices.ndim == 1 else ctx.reshape(y, [0] * axis + ctx.dims(ctx.y)[axis:])
