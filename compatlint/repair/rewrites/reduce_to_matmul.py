from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_RUN = 2048


def _preconditions(ctx: NodeFacts) -> None:
    dims, dtype = ctx.dims(ctx.x), ctx.dtype(ctx.x)
    listed = np.ravel(ctx.parameter("axes", 1, [])).astype(int).tolist()
    require(dims and dtype.kind == "f" and (listed or not ctx.attribute("noop_with_empty_axes")))
    axes = sorted(axis % len(dims) for axis in listed) or list(range(len(dims)))
    count = math.prod(ctx.size(ctx.x, axis) for axis in axes)
    require(0 < count <= 1 / np.finfo(dtype).tiny, f"it adds up {count} elements of {dtype.name}")
    ctx.require_reshapable(dims)
    if ctx.node.op == "CumSum":
        require(count <= _MAX_RUN, f"it runs over more than {_MAX_RUN} elements")
        ctx.assume_finite(ctx.x)


@replaces("ReduceMean ReduceSum CumSum", otherwise="cumsum-on-last-axis", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a sum, a mean or a running sum with a matrix product.

        Before: ReduceSum(x), ReduceMean(x)
        After:  MatMul(x, ones), MatMul(x, ones / count)

        Before: CumSum(x)
        After:  MatMul(x, triangle of ones)

    Preconditions:
    - The input is a float. The axes are constant, and their sizes static.
    - The result has at most one dynamic dimension.
    - A running sum has at most 2048 elements. They are finite, which is an assumption where bounds do not show it.
    """
    dims, dtype = ctx.dims(ctx.x), ctx.dtype(ctx.x)
    is_running = ctx.node.op == "CumSum"
    listed = np.ravel(ctx.parameter("axes", 1, [])).astype(int).tolist()
    axes = sorted(axis % len(dims) for axis in listed) or list(range(len(dims)))
    count = math.prod(ctx.size(ctx.x, axis) for axis in axes)
    order = [axis for axis in range(len(dims)) if axis not in axes] + axes
    rows = ctx.reshape(ctx.transpose(ctx.x, order), [None, count])
    if not is_running:
        weights = np.full((count, 1), 1 / count if ctx.node.op == "ReduceMean" else 1, dtype)
        return ctx.reshape(ctx.op("MatMul", rows, weights), ctx.dims(ctx.y))
    weights = np.triu(np.ones((count, count), dtype), ctx.attribute("exclusive"))
    sums = ctx.op("MatMul", rows, weights.T if ctx.attribute("reverse") else weights)
    return ctx.transpose(ctx.reshape(sums, [dims[axis] for axis in order]), np.argsort(order).tolist())
