from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


_BROADCASTING = (
    "Add Sub Mul Div Pow Min Max Sum Greater Less GreaterOrEqual LessOrEqual Equal And Or Xor Where PRelu Expand"
)


@replaces(_BROADCASTING)
def rewrite(edit: Edit) -> Any:
    """Gives every operand the rank of the result, and lifts scalars and vectors to rank 2."""
    rank = max(edit.rank(edit.y), 2)
    operands = edit.node.reads[:1] if edit.node.op == "Expand" else edit.node.reads
    require(any(edit.rank(value) < rank for value in operands))

    def lifted(value: Value) -> Operand:
        ones = [1] * (rank - edit.rank(value))
        if ones and edit.draft.is_fixed(value):
            return edit.constant(value).reshape(ones + edit.sizes(value))
        return edit.reshape(value, [*ones, *edit.dims(value)]) if ones else value

    (y,) = edit.again(*map(lifted, operands), *edit.node.reads[len(operands) :])
    return y if rank == edit.rank(edit.y) else edit.reshape(y, edit.dims(edit.y))
