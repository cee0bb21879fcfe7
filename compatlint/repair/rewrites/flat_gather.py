from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("GatherElements GatherND")
def rewrite(edit: Edit) -> Operand:
    """Replaces GatherElements or GatherND, with constant indices, by a Gather from the flattened data."""
    require(not edit.attribute("batch_dims"), "it has batch dims")
    picked = flat_positions(edit)
    row = edit.reshape(edit.x, [1, math.prod(edit.sizes(edit.x))])
    return edit.reshape(edit.op("Gather", row, picked.reshape(-1), axis=1), picked.shape)


def flat_positions(edit: Edit) -> np.ndarray:
    """Where the constant indices of a gather or a scatter point in the flattened data."""
    shape, indices = edit.sizes(edit.x), edit.constant(edit.input(1))
    positions = np.arange(math.prod(shape)).reshape(shape)
    if edit.node.op.endswith("ND"):
        return positions[tuple(np.moveaxis(indices, -1, 0))]
    grid: list[np.ndarray] = list(np.indices(indices.shape))
    grid[edit.axis()] = indices
    return positions[tuple(grid)]
