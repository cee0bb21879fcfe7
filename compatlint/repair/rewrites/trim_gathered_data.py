from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("GatherElements")
def rewrite(edit: Edit) -> Any:
    """Slices the data down to the size of the indices, on the axes that are not gathered."""
    data: Operand = edit.x
    for axis, (have, want) in enumerate(zip(edit.dims(edit.x), edit.dims(edit.input(1)), strict=True)):
        if axis != edit.axis() and want and have != want:
            data = edit.slice(data, axis, 0, want)
    require(data is not edit.x)
    return list(edit.again(data, edit.input(1)))
