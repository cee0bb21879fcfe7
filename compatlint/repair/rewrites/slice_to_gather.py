from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces
from compatlint.repair.rewrites.plain_slice import picked_positions

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Slice")
def rewrite(edit: Edit) -> Operand:
    """Replaces Slice with a Gather of the positions that it keeps."""
    y: Operand = edit.x
    for axis, picked in picked_positions(edit):
        y = edit.op("Gather", y, list(picked), axis=axis)
    return y
