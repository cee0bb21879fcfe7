from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import product, replaces, require
from compatlint.repair.rewrites.full_broadcast import repeated

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


@replaces("MatMul")
def rewrite(edit: Edit) -> Operand:
    """Gives both operands one batch axis of the same size."""
    require(min(map(edit.rank, edit.node.reads)) > 1)
    batch = edit.dims(edit.y)[:-2]
    require(batch and (len(batch) > 1 or any(edit.dims(value)[:-2] != batch for value in edit.node.reads)))

    def stacked(value: Value) -> Operand:
        edit.require_known_broadcast(value, -2)
        matrix = edit.sizes(value, -2)
        if edit.draft.is_fixed(value):
            return np.broadcast_to(edit.constant(value), edit.sizes(edit.y, 0, -2) + matrix).reshape(-1, *matrix)
        return edit.reshape(repeated(edit, value, batch), [product(batch), *matrix])

    return edit.reshape(edit.op("MatMul", *map(stacked, edit.node.reads)), edit.dims(edit.y))
