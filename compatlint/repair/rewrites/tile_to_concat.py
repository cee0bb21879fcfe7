from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_COPIES = 64


def _preconditions(ctx: NodeFacts) -> None:
    for count in _repeats(ctx):
        require(0 < count <= _MAX_COPIES, f"it makes {count} copies")


@replaces("Tile Expand", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Tile or Expand with Concat.

        Before: Tile(x, [3])
        After:  Concat(x, x, x)

    Preconditions:
    - The number of copies along each axis is constant, and is 1 to 64.
    """
    y: Operand = ctx.x
    if ctx.node.op == "Expand" and (added := ctx.rank(ctx.y) - ctx.rank(ctx.x)):
        y = ctx.reshape(y, [1] * added + ctx.dims(ctx.x))
    for axis, count in enumerate(_repeats(ctx)):
        y = ctx.concat([y] * count, axis)
    return y


def _repeats(ctx: NodeFacts) -> list[int]:
    if ctx.node.op == "Tile":
        return ctx.constant(ctx.input(1)).tolist()
    ctx.require_known_broadcast(ctx.x)
    dims = [1] * (ctx.rank(ctx.y) - ctx.rank(ctx.x)) + ctx.dims(ctx.x)
    return [ctx.size(ctx.y, axis) if dim == 1 else 1 for axis, dim in enumerate(dims)]
