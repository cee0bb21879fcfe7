from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NeedsSizesError, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Expand")
def rewrite(edit: Edit) -> Operand:
    """Replaces Expand with a multiplication by ones; an open batch is taken from the tensor that it came from."""
    dims, dtype = edit.dims(edit.y), edit.dtype(edit.x)
    own = [1] * (len(dims) - edit.rank(edit.x)) + edit.dims(edit.x)
    require(dtype.kind in "fi", f"it repeats {dtype.name} values")
    edit.require_known_broadcast(edit.x)
    grown = [want if have == 1 else 1 for have, want in zip(own, dims, strict=True)]
    if None in grown[1:]:
        raise NeedsSizesError
    ones = np.ones([size or 1 for size in grown], dtype)
    if grown[:1] != [None]:
        return edit.op("Mul", edit.x, ones) if ones.size > 1 or len(dims) > edit.rank(edit.x) else edit.x
    is_fixed = edit.draft.is_fixed(edit.x)
    spread = edit.constant(edit.x) * ones if is_fixed else edit.op("Mul", edit.x, ones)
    return edit.op("Add", _zeros_for_batch(edit, len(dims)), spread)


def _zeros_for_batch(edit: Edit, rank: int) -> Operand:
    """Zeros of shape (batch, 1, ...): no element of an input, not even a NaN, is greater than itself."""
    inputs = [value for value in edit.draft.model.graph.inputs if value.declared.shape]
    source = next((value for value in inputs if edit.draft.plan.same_size(value, 0, edit.y, 0)), None)
    if source is None:
        raise NeedsSizesError
    column: Operand = edit.slice(edit.reshape(source, [0, None]), 1, 0, 1)
    if edit.dtype(source) != np.float32:
        column = edit.cast(column, np.float32)
    zeros = edit.cast(edit.op("Greater", column, column), edit.dtype(edit.x))
    return edit.reshape(zeros, [0] + [1] * (rank - 1))
