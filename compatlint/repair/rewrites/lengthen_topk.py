from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


@replaces("TopK")
def rewrite(edit: Edit) -> Any:
    """Appends one element that can never be chosen, so that k is less than the length of the axis."""
    shape, dtype, axis = edit.sizes(edit.x), edit.dtype(edit.x), edit.axis(-1)
    require(edit.size(edit.y, axis) == shape[axis] and dtype.kind == "f")
    shape[axis] = 1
    loser = np.full(shape, -np.inf if edit.attribute("largest", 1) else np.inf, dtype)
    return list(edit.again(edit.concat([edit.x, loser], axis), *edit.node.inputs[1:]))
