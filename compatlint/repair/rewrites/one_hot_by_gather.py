from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand

_MAX_ELEMENTS = 4096


@replaces("OneHot")
def rewrite(edit: Edit) -> Operand:
    """Picks from the two values with a stored pattern, where the indices and the depth are constants."""
    indices, depth = edit.constant(edit.x).astype(np.int64), int(edit.constant(edit.input(1)).item())
    require(indices.size * depth <= _MAX_ELEMENTS, "its pattern is too large to store")
    hits = np.where(indices < 0, indices + depth, indices)[..., None] == np.arange(depth)
    return edit.op("Gather", edit.input(2), np.moveaxis(hits, -1, edit.attribute("axis")).astype(np.int64))
