from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


@replaces("Add Sub Mul Div Pow Min Max Sum Mean Greater Less Equal And Or Xor")
def rewrite(edit: Edit) -> Operand:
    """Stores each constant operand with the axes of one sample: those of the result, without the batch."""
    rank = edit.rank(edit.y)
    misfits = [value for value in edit.node.reads if value.is_constant and edit.rank(value) not in (0, rank - 1)]
    require(misfits and any(not value.is_constant and edit.rank(value) == rank for value in edit.node.reads))

    def per_sample(value: Value) -> Operand:
        batch, *sizes = [1] * (rank - edit.rank(value)) + edit.sizes(value)
        require(batch == 1)
        return edit.constant(value).reshape(sizes)

    (y,) = edit.again(*(per_sample(value) if value in misfits else value for value in edit.node.reads))
    return y
