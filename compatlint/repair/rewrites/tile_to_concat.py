from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_COPIES = 64


@replaces("Tile Expand")
def rewrite(edit: Edit) -> Operand:
    """Replaces Tile or Expand with Concat."""
    y: Operand = edit.x
    if edit.node.op == "Tile":
        repeats = edit.constant(edit.input(1)).tolist()
    else:
        edit.require_known_broadcast(edit.x)
        added = edit.rank(edit.y) - edit.rank(edit.x)
        dims = [1] * added + edit.dims(edit.x)
        y = edit.reshape(y, dims) if added else y
        repeats = [edit.size(edit.y, axis) if dim == 1 else 1 for axis, dim in enumerate(dims)]
    for axis, count in enumerate(repeats):
        require(0 < count <= _MAX_COPIES, f"it makes {count} copies")
        y = edit.concat([y] * count, axis)
    return y
