from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


REDUCTIONS = "ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceL1 ReduceL2 ReduceSumSquare ReduceLogSumExp"


@replaces(f"{REDUCTIONS} ArgMax ArgMin")
def rewrite(edit: Edit) -> Operand:
    """Keeps the reduced axes, and drops them with a Reshape."""
    require(not edit.attribute("keepdims"))
    return edit.reshape(edit.again(keepdims=1)[0], edit.dims(edit.y))
