from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.clip_to_min_max import default_bound

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Clip Max Min")
def rewrite(edit: Edit) -> Operand:
    """Applies a constant bound of zero with Relu, and any other as a computed tensor of the input's shape."""
    require(edit.dtype(edit.x).kind == "f", "its input is no float")
    if edit.node.op == "Clip":
        low, high = (edit.parameter(name, k, default_bound(edit, name)) for k, name in enumerate(("min", "max"), 1))
    else:
        require(len(edit.node.inputs) == 2 and edit.dims(edit.x) == edit.dims(edit.y))
        bound = edit.constant(edit.input(1))
        require(bound.size == 1, "its bound is more than one number")
        low, high = (bound.item(), None) if edit.node.op == "Max" else (None, bound.item())

    # Shifting by the bound and back would round small values away. Sigmoid keeps an infinity out of the product.
    zeros = cache(lambda: edit.op("Mul", edit.op("Sigmoid", edit.x), 0))
    y: Operand = edit.x
    if low is not None and (low := np.ravel(low)[0].item()) > -np.inf:
        y = edit.op("Max", y, edit.op("Add", zeros(), low)) if low else edit.op("Relu", y)
    if high is not None and (high := np.ravel(high)[0].item()) < np.inf:
        y = edit.op("Min", y, edit.op("Add", zeros(), high))
    return y
