from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import product, replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Softmax LogSoftmax")
def rewrite(edit: Edit) -> Operand:
    """Normalises the rows of a matrix, where every runtime and opset agrees on the meaning."""
    dims, axis = edit.dims(edit.x), edit.axis()
    require((len(dims), axis) != (2, 1))
    axes = [axis] if edit.opset >= 13 else list(range(axis, len(dims)))
    order = [k for k in range(len(dims)) if k not in axes] + axes
    rows = edit.reshape(edit.transpose(edit.x, order), [None, product([dims[k] for k in axes])])
    y = edit.reshape(edit.op(edit.node.op, rows, axis=1), [dims[k] for k in order])
    return edit.transpose(y, np.argsort(order).tolist())
