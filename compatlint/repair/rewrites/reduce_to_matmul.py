from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_RUN = 2048


@replaces("ReduceMean ReduceSum CumSum", otherwise="cumsum-on-last-axis")
def rewrite(edit: Edit) -> Operand:
    """Replaces a sum, a mean or a running sum with a matrix product."""
    dims, dtype = edit.dims(edit.x), edit.dtype(edit.x)
    is_running = edit.node.op == "CumSum"
    listed = np.ravel(edit.parameter("axes", 1, [])).astype(int).tolist()
    require(dims and dtype.kind == "f" and (listed or not edit.attribute("noop_with_empty_axes")))
    axes = sorted(axis % len(dims) for axis in listed) or list(range(len(dims)))
    count = math.prod(edit.size(edit.x, axis) for axis in axes)
    require(0 < count <= 1 / np.finfo(dtype).tiny, f"it adds up {count} elements of {dtype.name}")
    order = [axis for axis in range(len(dims)) if axis not in axes] + axes
    rows = edit.reshape(edit.transpose(edit.x, order), [None, count])
    if not is_running:
        weights = np.full((count, 1), 1 / count if edit.node.op == "ReduceMean" else 1, dtype)
        return edit.reshape(edit.op("MatMul", rows, weights), edit.dims(edit.y))
    require(count <= _MAX_RUN, f"it runs over more than {_MAX_RUN} elements")
    edit.assume_finite(edit.x)
    weights = np.triu(np.ones((count, count), dtype), edit.attribute("exclusive"))
    sums = edit.op("MatMul", rows, weights.T if edit.attribute("reverse") else weights)
    return edit.transpose(edit.reshape(sums, [dims[axis] for axis in order]), np.argsort(order).tolist())
