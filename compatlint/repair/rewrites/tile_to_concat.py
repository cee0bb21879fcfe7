from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_COPIES = 64


@replaces("Tile Expand")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Tile or Expand with Concat."""
    y: Operand = ctx.x
    if ctx.node.op == "Tile":
        repeats = ctx.constant(ctx.input(1)).tolist()
    else:
        ctx.require_known_broadcast(ctx.x)
        added = ctx.rank(ctx.y) - ctx.rank(ctx.x)
        dims = [1] * added + ctx.dims(ctx.x)
        y = ctx.reshape(y, dims) if added else y
        repeats = [ctx.size(ctx.y, axis) if dim == 1 else 1 for axis, dim in enumerate(dims)]
    for axis, count in enumerate(repeats):
        require(0 < count <= _MAX_COPIES, f"it makes {count} copies")
        y = ctx.concat([y] * count, axis)
    return y
