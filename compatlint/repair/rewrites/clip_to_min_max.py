from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Clip")
def rewrite(edit: Edit) -> Operand:
    """Replaces Clip with Max and Min."""
    y: Operand = edit.x
    for op, name, index in (("Max", "min", 1), ("Min", "max", 2)):
        bound = edit.attribute(name) if edit.node.given(name) else edit.node.input(index)
        bound = default_bound(edit, name) if bound is None else bound
        y = y if bound is None else edit.op(op, y, bound)
    return y


def default_bound(edit: Edit, name: str) -> float | None:
    """A Clip without a bound still stops an infinity, at the largest finite value."""
    if edit.dtype(edit.x).kind != "f" or edit.is_finite(edit.x):
        return None
    return float(getattr(np.finfo(edit.dtype(edit.x)), name))
