from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("ReduceMean ReduceSum ReduceMax ReduceMin")
def rewrite(edit: Edit) -> Operand:
    """Reduces over two axes at a time."""
    axes = sorted(axis % edit.rank(edit.x) for axis in edit.parameter("axes", 1, []))
    require(len(axes) > 2, "it names fewer than three axes")
    require(edit.node.op != "ReduceMean" or edit.dtype(edit.x).kind == "f", "each mean of integers would round")
    y: Operand = edit.x
    while axes:  # from the back, so that dropping an axis does not renumber those that are left
        y, axes = edit.with_axes(edit.node.op, y, axes[-2:], keepdims=edit.attribute("keepdims")), axes[:-2]
    return y
