from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Pad")
def rewrite(edit: Edit) -> Operand:
    """Replaces constant Pad with Concat, and negative amounts with Slice."""
    require(edit.attribute("mode") == "constant")
    shape, fill = edit.sizes(edit.x), np.ravel(edit.parameter("value", 2, 0))[0]
    y: Operand = edit.x
    for axis, before, after in amounts(edit):
        if min(before, after) < 0:
            y = edit.slice(y, axis, max(-before, 0), shape[axis] + min(after, 0))
        head, tail = (
            [np.full([*shape[:axis], n, *shape[axis + 1 :]], fill, edit.dtype(edit.x))] if n > 0 else []
            for n in (before, after)
        )
        y = edit.concat([*head, y, *tail], axis)
        shape[axis] += before + after
    return y
