from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_COMBINE = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}
_MAX_ELEMENTS = 1 << 22


@replaces("ScatterND ScatterElements")
def rewrite(edit: Edit) -> Operand:
    """Combines the old values with the updates first, and scatters the result. The indices must be constant."""
    reduction = edit.attribute("reduction", "none")
    require(reduction in _COMBINE)
    shape, indices, updates = edit.sizes(edit.x), edit.constant(edit.input(1)), edit.input(2)
    positions = np.arange(math.prod(shape)).reshape(shape)
    if edit.node.op == "ScatterND":
        places, gather = positions[tuple(np.moveaxis(indices, -1, 0))].reshape(-1), "GatherND"
    else:
        grid: list[np.ndarray] = list(np.indices(indices.shape))
        grid[edit.axis()] = indices
        places, gather = positions[tuple(grid)].reshape(-1), "GatherElements"
    if len(np.unique(places)) == len(places):
        old = edit.op(gather, edit.x, indices, axis=edit.attribute("axis"))
        return edit.again(edit.x, indices, edit.op(_COMBINE[reduction], old, updates), reduction=None)[0]
    # Updates to one place add up in a product with a matrix of ones and zeros.
    require(reduction == "add" and places.size * positions.size <= _MAX_ELEMENTS)
    routing = (places[:, None] == positions.reshape(-1)).astype(edit.dtype(edit.x))
    return edit.op("Add", edit.x, edit.reshape(edit.op("MatMul", edit.reshape(updates, [1, None]), routing), shape))
