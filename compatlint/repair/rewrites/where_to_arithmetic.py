from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


@replaces("Where")
def rewrite(edit: Edit) -> Operand:
    """Selects by multiplying with a mask of ones and zeros. Computed branches must be finite."""
    condition, dtype = edit.x, edit.dtype(edit.y)
    require(dtype.kind in "fi" and not (condition.producer and condition.producer.op in ("IsNaN", "IsInf")))
    is_fixed = edit.draft.is_fixed(condition)
    mask: Any = edit.constant(condition).astype(dtype) if is_fixed else edit.cast(condition, dtype)
    masks = mask, (1 - mask if is_fixed else edit.op("Add", edit.op("Neg", mask), 1))

    def term(branch: Value, chosen: Any) -> Operand:
        if not edit.draft.is_fixed(branch):
            return edit.op("Mul", branch, chosen)
        array = edit.constant(branch)
        if is_fixed:
            return np.where(chosen, array, 0).astype(dtype)
        # An infinity times zero is NaN; the largest finite value masks a softmax just as well.
        return edit.op("Mul", chosen, np.nan_to_num(array))

    terms = [term(edit.input(k + 1), masks[k]) for k in (0, 1)]
    return edit.op("Add", *sorted(terms, key=lambda operand: isinstance(operand, np.ndarray)))
