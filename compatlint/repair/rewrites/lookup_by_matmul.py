from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_ROWS = 1 << 16


def _preconditions(ctx: NodeFacts) -> None:
    ctx.require_constant(ctx.x)
    require(not ctx.facts.is_fixed(ctx.input(1)) and ctx.axis() == 0)
    require(ctx.size(ctx.x, 0) <= _MAX_ROWS, f"its table has more than {_MAX_ROWS} rows")
    ctx.require_reshapable(ctx.dims(ctx.y))
    require(
        ctx.dtype(ctx.x) == np.float32 and np.isfinite(ctx.constant(ctx.x)).all(), "its table is not of finite floats"
    )


@replaces("Gather", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Looks up the rows of a constant table by multiplying it with one-hot vectors, which is exact but slow.

        Before: Gather(table, ids)
        After:  MatMul(one_hot(ids), table)

    Preconditions:
    - The table is a constant of finite float32 values, with at most 65536 rows.
    - The indices are computed and pick rows. The result has at most one dynamic dimension.
    """
    table, indices = ctx.constant(ctx.x), ctx.input(1)
    rows = len(table)
    column = ctx.reshape(ctx.cast(indices, np.float32), [None, 1])
    # An index names a row if it lies 0 or `rows` below it, that is, half the table away from the middle of the two.
    middles = np.arange(rows, dtype=np.float32) - rows / 2
    offsets = ctx.op("Gemm", column, np.ones((rows, 1), np.float32), -middles, transB=1)
    misses = ctx.op("Abs", ctx.op("Add", ctx.op("Abs", offsets), -rows / 2))
    one_hot = ctx.op("Relu", ctx.op("Add", ctx.op("Neg", misses), 1))
    return ctx.reshape(ctx.op("MatMul", one_hot, table.reshape(rows, -1)), ctx.dims(ctx.y))
