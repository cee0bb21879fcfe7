from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Gather")
def rewrite(edit: Edit) -> Operand:
    """Gathers with a flat list of indices that count from the front, then reshapes."""
    indices, axis = edit.constant(edit.input(1)), edit.axis()
    require(indices.size and (indices.ndim != 1 or indices.min() < 0))
    if indices.min() < 0:
        indices = indices % edit.size(edit.x, axis)
    y = edit.op("Gather", edit.x, indices.reshape(-1), axis=axis)
    return y if indices.ndim == 1 else edit.reshape(y, [0] * axis + edit.dims(edit.y)[axis:])
