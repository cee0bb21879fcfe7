from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.bounds import bounds_of
from compatlint.repair.edit import NewValue
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


@replaces("Where")
def rewrite(edit: Edit) -> Operand:
    """Selects by multiplying with a mask of ones and zeros, and discards what is not finite in the other branch."""
    dtype = edit.dtype(edit.y)
    require(dtype.kind in "fi", f"it selects {dtype.name} values")
    is_fixed = edit.draft.is_fixed(edit.x)
    mask: Any = edit.constant(edit.x).astype(dtype) if is_fixed else edit.cast(edit.x, dtype)
    rest = 1 - mask if is_fixed else edit.op("Add", edit.op("Neg", mask), 1)
    terms = [_term(edit, edit.input(1), mask, rest), _term(edit, edit.input(2), rest, mask)]
    return edit.op("Add", *sorted(terms, key=lambda operand: isinstance(operand, np.ndarray)))


def _term(edit: Edit, branch: Value, chosen: Any, spurned: Any) -> Operand:
    """The branch where it is chosen, and zero elsewhere.

    Infinity or NaN times zero is NaN, which Shrink turns into zero, since NaN is neither above nor below a threshold.
    A NaN that was chosen comes back as 0 / 0.
    """
    dtype = edit.dtype(edit.y)
    array = edit.constant(branch) if edit.draft.is_fixed(branch) else None
    if array is not None and not isinstance(chosen, NewValue):
        return np.asarray(np.where(chosen, array, 0), dtype)
    bounds = edit.bounds(branch) if array is None else bounds_of(array)
    product = edit.op("Mul", branch, chosen) if array is None else edit.op("Mul", chosen, array)
    if bounds.is_finite:
        return product
    cleaned = edit.op("Shrink", product, lambd=0.0, bias=0.0)
    if not bounds.nan:
        return cleaned
    is_number = _is_number(edit, branch) if array is None else np.asarray(~np.isnan(array), dtype)
    divisor = edit.op("Mul", *((is_number, chosen) if array is None else (chosen, is_number)))
    return edit.op("Div", cleaned, edit.op("Add", divisor, spurned))


def _is_number(edit: Edit, x: Value) -> Operand:
    if edit.opset >= 11:
        return edit.equals(x, x, edit.dtype(x))
    return edit.cast(edit.op("Greater", edit.op("Abs", x), -1), edit.dtype(x))
