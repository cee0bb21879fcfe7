from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair import interpolation
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_SIZE = 2048


@replaces("Resize Upsample", otherwise="resize-to-gather")
def rewrite(edit: Edit) -> Operand:
    """Resamples each axis with a Gather or a constant matrix, which is exact in every mode."""
    dims, result = edit.dims(edit.x), edit.dims(edit.y)
    y: Operand = edit.x
    for axis, matrix in resampling(edit):
        if edit.attribute("mode") == "nearest":
            y = edit.op("Gather", y, matrix.argmax(0).tolist(), axis=axis)
        else:
            edit.assume_finite(edit.x)
            order = [k for k in range(len(dims)) if k != axis] + [axis]
            rows = edit.op("MatMul", edit.reshape(edit.transpose(y, order), [None, len(matrix)]), matrix)
            dims[axis] = result[axis]
            y = edit.transpose(edit.reshape(rows, [dims[k] for k in order]), np.argsort(order).tolist())
    return y


def resampling(edit: Edit) -> list[tuple[int, np.ndarray]]:
    """Each axis that changes, with the share that each old element has in each new one."""
    require(edit.attribute("coordinate_transformation_mode") != "tf_crop_and_resize", "it crops to a region")
    require(edit.dtype(edit.x).kind == "f", "its input is no float")
    return [(axis, _matrix(edit, axis)) for axis in range(edit.rank(edit.x)) if not _is_left_alone(edit, axis)]


def _is_left_alone(edit: Edit, axis: int) -> bool:
    """A scale a little over 1 keeps the size, and moves the samples all the same."""
    return edit.draft.plan.same_size(edit.x, axis, edit.y, axis) and _scale(edit, axis) in (1, None)


def _scale(edit: Edit, axis: int) -> float | None:
    """None where the node is given sizes."""
    if edit.node.input(3):
        return None
    axes = [k % edit.rank(edit.x) for k in edit.attribute("axes") or range(edit.rank(edit.x))]
    return dict(zip(axes, edit.parameter("scales", 2 if edit.opset >= 11 else 1), strict=True)).get(axis, 1)


def _matrix(edit: Edit, axis: int) -> np.ndarray:
    size, wanted = edit.size(edit.x, axis), edit.size(edit.y, axis)
    require(max(size, wanted) <= _MAX_SIZE, f"it resizes an axis of more than {_MAX_SIZE} elements")
    require(edit.attribute("keep_aspect_ratio_policy", "stretch") == "stretch", "it keeps the aspect ratio")
    scale = _scale(edit, axis) or wanted / size
    return interpolation.shares(edit.node, size, wanted, scale).astype(edit.dtype(edit.x))
