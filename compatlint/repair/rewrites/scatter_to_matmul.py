from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand

_MAX_ELEMENTS = 1 << 22


@replaces("ScatterND ScatterElements", otherwise="scatter-to-gather")
def rewrite(edit: Edit) -> Operand:
    """Replaces a scatter that adds at constant indices by a product with a matrix of ones and zeros."""
    require(edit.attribute("reduction") == "add", "it does not add")
    shape, places = edit.sizes(edit.x), flat_positions(edit).reshape(-1)
    require(places.size * math.prod(shape) <= _MAX_ELEMENTS, "the matrix would be too large")
    edit.assume_finite(edit.input(2), "updates")
    routing = (places[:, None] == np.arange(math.prod(shape))).astype(edit.dtype(edit.x))
    added = edit.op("MatMul", edit.reshape(edit.input(2), [1, None]), routing)
    return edit.op("Add", edit.x, edit.reshape(added, shape))
