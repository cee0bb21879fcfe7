from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_ROWS = 1 << 16


@replaces("Gather")
def rewrite(ctx: RewriteContext) -> Operand:
    """Looks up the rows of a constant table by multiplying it with one-hot vectors, which is exact but slow."""
    table, indices = ctx.constant(ctx.x), ctx.input(1)
    require(not ctx.editor.is_fixed(indices) and ctx.axis() == 0 and table.size)
    require(table.dtype == np.float32 and np.isfinite(table).all(), "its table is not of finite floats")
    rows = len(table)
    require(rows <= _MAX_ROWS, f"its table has more than {_MAX_ROWS} rows")
    column = ctx.reshape(ctx.cast(indices, np.float32), [None, 1])
    # An index names a row if it lies 0 or `rows` below it, that is, half the table away from the middle of the two.
    middles = np.arange(rows, dtype=np.float32) - rows / 2
    offsets = ctx.op("Gemm", column, np.ones((rows, 1), np.float32), -middles, transB=1)
    misses = ctx.op("Abs", ctx.op("Add", ctx.op("Abs", offsets), -rows / 2))
    one_hot = ctx.op("Relu", ctx.op("Add", ctx.op("Neg", misses), 1))
    return ctx.reshape(ctx.op("MatMul", one_hot, table.reshape(rows, -1)), ctx.dims(ctx.y))
