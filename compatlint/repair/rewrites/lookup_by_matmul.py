from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_ROWS = 1 << 16


@replaces("Gather")
def rewrite(edit: Edit) -> Operand:
    """Looks up the rows of a constant table by multiplying it with one-hot vectors, which is exact but slow."""
    table, indices = edit.constant(edit.x), edit.input(1)
    require(not edit.draft.is_fixed(indices) and edit.axis() == 0 and table.size)
    require(table.dtype == np.float32 and np.isfinite(table).all(), "its table is not of finite floats")
    rows = len(table)
    require(rows <= _MAX_ROWS, f"its table has more than {_MAX_ROWS} rows")
    column = edit.reshape(edit.cast(indices, np.float32), [None, 1])
    # An index names a row if it lies 0 or `rows` below it, that is, half the table away from the middle of the two.
    middles = np.arange(rows, dtype=np.float32) - rows / 2
    offsets = edit.op("Gemm", column, np.ones((rows, 1), np.float32), -middles, transB=1)
    misses = edit.op("Abs", edit.op("Add", edit.op("Abs", offsets), -rows / 2))
    one_hot = edit.op("Relu", edit.op("Add", edit.op("Neg", misses), 1))
    return edit.reshape(edit.op("MatMul", one_hot, table.reshape(rows, -1)), edit.dims(edit.y))
