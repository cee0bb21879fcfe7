from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import NotApplicableError, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.edit import Edit, Operand


# Each as `first > second`: whether to swap its operands for that, and whether it is then the opposite.
_AS_GREATER = {
    "Greater": (False, False),
    "Less": (True, False),
    "LessOrEqual": (False, True),
    "GreaterOrEqual": (True, True),
}


def _comparison(edit: Edit, condition: Value) -> Node:
    """Looks past casts between booleans, and past a Reshape of a single value."""
    while (node := condition.producer) and node.op not in _AS_GREATER:
        is_single = node.op == "Reshape" and set(edit.dims(condition)) <= {1}
        if not (is_single or node.op in ("Cast", "Identity")) or edit.dtype(node.reads[0]).kind != "b":
            break
        condition = node.reads[0]
    if not node or node.op not in _AS_GREATER:
        raise NotApplicableError("it follows no comparison")
    return node


@replaces("Where")
def rewrite(edit: Edit) -> Operand:
    """Selects by the sign of the difference of what was compared, so that no boolean is needed."""
    comparison, dtype = _comparison(edit, edit.x), edit.dtype(edit.y)
    require(dtype.kind == "f" and edit.dtype(comparison.reads[0]) == dtype, "it does not compare what it selects")
    ranks = map(edit.rank, (comparison.writes[0], edit.input(1), edit.input(2)))
    require(edit.rank(edit.y) == max(ranks), "its condition was reshaped to another rank")
    for value in (*comparison.reads, edit.input(1), edit.input(2)):
        edit.assume_finite(value, "branches or in what it compares")
    is_swapped, is_opposite = _AS_GREATER[comparison.op]
    greater = edit.op("Relu", edit.op("Sign", edit.op("Sub", *comparison.reads[:: -1 if is_swapped else 1])))
    masks = [greater, edit.op("Sub", 1, greater)][:: -1 if is_opposite else 1]
    return edit.op("Add", edit.op("Mul", edit.input(1), masks[0]), edit.op("Mul", edit.input(2), masks[1]))
