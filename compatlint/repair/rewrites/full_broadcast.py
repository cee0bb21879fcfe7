from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


_MAX_ELEMENTS = 1 << 24


@replaces("Add Sub Mul Div Pow Min Max Greater Less Equal Where")
def rewrite(edit: Edit) -> Any:
    """Repeats each operand up to the shape of the result, so that nothing is left to broadcast."""
    dims = edit.dims(edit.y)
    require(any(edit.dims(value) != dims for value in edit.node.reads))
    require(math.prod(dim or 1 for dim in dims) <= _MAX_ELEMENTS, "the repeated operand would be too large")

    def full(value: Value) -> Operand:
        if edit.draft.is_fixed(value):
            return np.broadcast_to(edit.constant(value), [dim or 1 for dim in dims])
        return repeated(edit, value, dims)

    return list(edit.again(*map(full, edit.node.reads)))


def repeated(edit: Edit, value: Value, leading: list[int | None]) -> Operand:
    """At the rank of the result, with its first axes broadcast to `leading`."""
    own = [1] * (edit.rank(edit.y) - edit.rank(value)) + edit.dims(value)
    y: Operand = value if len(own) == edit.rank(value) else edit.reshape(value, own)
    for axis, want in enumerate(leading):
        if own[axis] == 1 and want != 1:
            y = edit.concat([y] * edit.size(edit.y, axis), axis)
    return y
