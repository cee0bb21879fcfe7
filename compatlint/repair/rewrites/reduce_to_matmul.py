from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_RUN = 2048


@replaces("ReduceMean ReduceSum CumSum", otherwise="cumsum-on-last-axis")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a sum, a mean or a running sum with a matrix product."""
    dims, dtype = ctx.dims(ctx.x), ctx.dtype(ctx.x)
    is_running = ctx.node.op == "CumSum"
    listed = np.ravel(ctx.parameter("axes", 1, [])).astype(int).tolist()
    require(dims and dtype.kind == "f" and (listed or not ctx.attribute("noop_with_empty_axes")))
    axes = sorted(axis % len(dims) for axis in listed) or list(range(len(dims)))
    count = math.prod(ctx.size(ctx.x, axis) for axis in axes)
    require(0 < count <= 1 / np.finfo(dtype).tiny, f"it adds up {count} elements of {dtype.name}")
    order = [axis for axis in range(len(dims)) if axis not in axes] + axes
    rows = ctx.reshape(ctx.transpose(ctx.x, order), [None, count])
    if not is_running:
        weights = np.full((count, 1), 1 / count if ctx.node.op == "ReduceMean" else 1, dtype)
        return ctx.reshape(ctx.op("MatMul", rows, weights), ctx.dims(ctx.y))
    require(count <= _MAX_RUN, f"it runs over more than {_MAX_RUN} elements")
    ctx.assume_finite(ctx.x)
    weights = np.triu(np.ones((count, count), dtype), ctx.attribute("exclusive"))
    sums = ctx.op("MatMul", rows, weights.T if ctx.attribute("reverse") else weights)
    return ctx.transpose(ctx.reshape(sums, [dims[axis] for axis in order]), np.argsort(order).tolist())
