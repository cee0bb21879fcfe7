from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_COMBINE = {"add": "Add", "mul": "Mul", "max": "Max", "min": "Min"}


@replaces("ScatterND ScatterElements")
def rewrite(edit: Edit) -> Operand:
    """Combines the old values with the updates first, and scatters the result. Indices must be constant and unique."""
    reduction = edit.attribute("reduction", "none")
    require(reduction in _COMBINE)
    indices, places = edit.constant(edit.input(1)), flat_positions(edit)
    require(np.unique(places).size == places.size, "its indices repeat")
    old = edit.op(edit.node.op.replace("Scatter", "Gather"), edit.x, indices, axis=edit.attribute("axis"))
    return edit.again(edit.x, indices, edit.op(_COMBINE[reduction], old, edit.input(2)), reduction=None)[0]
