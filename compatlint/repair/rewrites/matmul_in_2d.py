from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("MatMul")
def rewrite(edit: Edit) -> Operand:
    """Folds the batch into the rows, where the second operand is one matrix or a vector."""
    a, b = edit.x, edit.input(1)
    require(set(edit.dims(b)[:-2]) <= {1} and (edit.rank(a), edit.rank(b)) != (2, 2))
    inner = edit.size(a, -1)
    matrix = edit.constant(b).reshape(inner, -1) if edit.draft.is_fixed(b) else edit.reshape(b, [inner, None])
    return edit.reshape(edit.op("MatMul", edit.reshape(a, [None, inner]), matrix), edit.dims(edit.y))
