from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Cast")
def rewrite(edit: Edit) -> Operand:
    """Rounds towards zero, or compares with zero, before a Cast that the runtime would skip."""
    source, wanted = edit.dtype(edit.x), edit.dtype(edit.y)
    require(source.kind == "f" and wanted.kind in "biu")
    if wanted.kind == "b":
        size = edit.op("Abs", edit.x)
        if not edit.bounds(edit.x).nan:
            return edit.op("Greater", size, np.zeros((), source))
        # NaN counts as true and fails every comparison, so the question has to be whether the value is zero.
        is_zero = edit.equals(size, edit.op("Neg", size), source)
        return edit.op("Greater", edit.op("Add", edit.op("Neg", is_zero), np.ones((), source)), is_zero)
    return edit.cast(truncated(edit, edit.x, may_be_negative=edit.bounds(edit.x).low < 0), wanted)


def truncated(edit: Edit, x: Operand, *, may_be_negative: bool = True) -> Operand:
    if not may_be_negative:
        return edit.op("Floor", x)
    above, below = (edit.op("Floor", edit.op("Relu", side)) for side in (x, edit.op("Neg", x)))
    return edit.op("Floor", edit.op("Sub", above, below))  # changes nothing, but shows a rule that the value is whole
