from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_PIECES = 16


@replaces("Gather")
def rewrite(edit: Edit) -> Operand:
    """Replaces a Gather of a few constant indices with slices."""
    axis = edit.axis()
    indices = edit.constant(edit.input(1)).reshape(-1) % edit.size(edit.x, axis)
    runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    require(indices.size and len(runs) <= _MAX_PIECES, f"it would take more than {_MAX_PIECES} slices")
    y = edit.concat([edit.slice(edit.x, axis, int(run[0]), int(run[-1]) + 1) for run in runs], axis)
    return y if edit.rank(edit.input(1)) == 1 else edit.reshape(y, [0] * axis + edit.dims(edit.y)[axis:])
