from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("MatMul Gemm Conv Pow Add")
def rewrite(edit: Edit) -> Operand:
    """Puts a Reshape that changes nothing after the node, or before an Add, so that two nodes are not fused."""
    if edit.node.op == "Add":
        require(any(value.producer and value.producer.op == "Conv" for value in edit.node.reads))
        return edit.op("Add", *(edit.reshape(v, [dim or 0 for dim in edit.dims(v)]) for v in edit.node.reads))
    return edit.reshape(edit.again()[0], [dim or 0 for dim in edit.dims(edit.y)])
