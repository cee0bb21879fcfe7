from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_BOUND = 1000  # the subtractions cost digits in proportion to the bounds


@replaces("Clip Max Min")
def rewrite(edit: Edit) -> Operand:
    """Applies constant bounds with Relu and shifts."""
    require(edit.dtype(edit.x).kind == "f")
    if edit.node.op == "Clip":
        low, high = edit.parameter("min", 1), edit.parameter("max", 2)
    else:
        require(len(edit.node.inputs) == 2 and edit.dims(edit.x) == edit.dims(edit.y))
        bound = edit.constant(edit.input(1))
        require(bound.size == 1)
        low, high = (bound.item(), None) if edit.node.op == "Max" else (None, bound.item())
    y: Operand = edit.x
    if low is not None and (low := np.ravel(low)[0].item()) > -1e30:
        require(abs(low) < _MAX_BOUND)
        y = edit.op("Add", edit.op("Relu", edit.op("Add", y, -low)), low) if low else edit.op("Relu", y)
    if high is not None and (high := np.ravel(high)[0].item()) < 1e30:
        require(abs(high) < _MAX_BOUND)
        y = edit.op("Add", edit.op("Neg", edit.op("Relu", edit.op("Add", edit.op("Neg", y), high))), high)
    return y
