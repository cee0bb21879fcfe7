from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_MATRICES = 64


@replaces("MatMul")
def rewrite(edit: Edit) -> Operand:
    """Multiplies by constant matrices one at a time and from the right, which is how importers expect weights."""
    first, second = edit.node.reads
    is_first = edit.draft.is_fixed(first)
    require(is_first != edit.draft.is_fixed(second), "it needs one constant operand and one computed")
    x, weights = (second, edit.constant(first)) if is_first else (first, edit.constant(second))
    rank, count = edit.rank(x), math.prod(weights.shape[:-2])
    require(2 <= weights.ndim <= rank and (is_first or count > 1))
    swapped = [*range(rank - 2), rank - 1, rank - 2] if is_first else list(range(rank))
    matrices = (weights.swapaxes(-1, -2) if is_first else weights).reshape(count, edit.size(x, swapped[-1]), -1)
    turned = edit.transpose(x, swapped)
    if count == 1:
        return edit.transpose(edit.op("MatMul", turned, matrices[0]), swapped)
    *batch, rows, width = (edit.size(x, axis) for axis in swapped)
    require(batch[rank - weights.ndim :] == list(weights.shape[:-2]), "its operands broadcast")
    require(math.prod(batch) <= _MAX_MATRICES, f"it has more than {_MAX_MATRICES} matrices")
    stacked = edit.reshape(turned, [None, width])
    products = [
        edit.op("MatMul", edit.slice(stacked, 0, k * rows, (k + 1) * rows), matrices[k % count])
        for k in range(math.prod(batch))
    ]
    return edit.transpose(edit.reshape(edit.concat(products, 0), [*batch, rows, None]), swapped)
