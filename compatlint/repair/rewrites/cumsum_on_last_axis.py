from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("CumSum")
def rewrite(edit: Edit) -> Operand:
    """Takes a running sum along the last axis, of a tensor that has at least two."""
    dims = edit.dims(edit.x)
    axis = edit.constant(edit.input(1)).item()
    require(len(dims) == 1 or axis != len(dims) - 1)
    order = [k for k in range(len(dims)) if k != axis % len(dims)] + [axis % len(dims)]
    turned = edit.transpose(edit.x, order)
    last = np.array(max(len(dims), 2) - 1, np.int64)
    if len(dims) > 1:
        return edit.transpose(edit.again(turned, last)[0], np.argsort(order).tolist())
    return edit.reshape(edit.again(edit.reshape(turned, [1, None]), last)[0], [None])
