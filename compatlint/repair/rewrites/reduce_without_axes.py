from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces(
    "ReduceMean ReduceSum ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare"
)
def rewrite(edit: Edit) -> Operand:
    """Leaves out the axes of a reduction that names them all."""
    rank = edit.rank(edit.x)
    require(0 < rank == len({axis % rank for axis in edit.parameter("axes", 1, [])}), "it does not name every axis")
    return edit.op(edit.node.op, edit.x, keepdims=edit.attribute("keepdims"))
