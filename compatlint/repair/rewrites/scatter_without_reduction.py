from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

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
    places, size = flat_positions(edit).reshape(-1), math.prod(shape)
    if len(np.unique(places)) == len(places):
        old = edit.op(edit.node.op.replace("Scatter", "Gather"), edit.x, indices, axis=edit.attribute("axis"))
        return edit.again(edit.x, indices, edit.op(_COMBINE[reduction], old, updates), reduction=None)[0]
    # Updates to one place add up in a product with a matrix of ones and zeros.
    require(reduction == "add" and places.size * size <= _MAX_ELEMENTS)
    routing = (places[:, None] == np.arange(size)).astype(edit.dtype(edit.x))
    return edit.op("Add", edit.x, edit.reshape(edit.op("MatMul", edit.reshape(updates, [1, None]), routing), shape))
