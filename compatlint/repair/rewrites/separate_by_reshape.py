from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("MatMul Gemm Conv Pow")
def rewrite(edit: Edit) -> Operand:
    """Follows the node with a Reshape that changes nothing, so that it is not fused with the next one."""
    return edit.reshape(edit.again()[0], [dim or 0 for dim in edit.dims(edit.y)])
