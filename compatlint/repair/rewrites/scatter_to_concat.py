from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("ScatterND")
def rewrite(edit: Edit) -> Operand:
    """Replaces an assignment to neighbouring rows, as in `x[2:4] = u`, with a Concat of what stays and what is new."""
    require(edit.attribute("reduction", "none") == "none", "it combines the updates with the old values")
    indices, length = edit.constant(edit.input(1)), edit.size(edit.x, 0)
    rows = indices.reshape(-1) % length
    require(indices.shape[-1] == 1 and rows.size and (np.diff(rows) == 1).all(), "it writes to no single run of rows")
    start, stop = int(rows[0]), int(rows[-1]) + 1
    updates = edit.input(2) if indices.ndim == 2 else edit.reshape(edit.input(2), [rows.size, *edit.dims(edit.x)[1:]])
    before = [edit.slice(edit.x, 0, 0, start)] if start else []
    after = [edit.slice(edit.x, 0, stop, length)] if stop < length else []
    return edit.concat([*before, updates, *after], 0)
