from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Clip")
def rewrite(edit: Edit) -> Operand:
    """Replaces Clip with Max and Min."""
    y: Operand = edit.x
    for op, name, index in (("Max", "min", 1), ("Min", "max", 2)):
        bound = edit.attribute(name) if edit.node.given(name) else edit.node.input(index)
        y = y if bound is None else edit.op(op, y, bound)
    return y
