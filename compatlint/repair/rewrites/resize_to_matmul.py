from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import onnx

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_SIZE = 2048


@replaces("Resize Upsample")
def rewrite(edit: Edit) -> Operand:
    """Resamples each axis with a Gather or a constant matrix, which is exact in every mode."""
    dims, result = edit.dims(edit.x), edit.dims(edit.y)
    require(edit.attribute("coordinate_transformation_mode") != "tf_crop_and_resize" and edit.dtype(edit.x).kind == "f")
    history = [edit.draft.plan.size_history(value) for value in (edit.x, edit.y)]
    y: Operand = edit.x
    for axis in (axis for axis in range(len(dims)) if history[0][axis] != history[1][axis]):
        matrix = _matrix(edit, axis)
        if edit.attribute("mode") == "nearest":
            y = edit.op("Gather", y, matrix.argmax(0).tolist(), axis=axis)
        else:
            order = [k for k in range(len(dims)) if k != axis] + [axis]
            rows = edit.op("MatMul", edit.reshape(edit.transpose(y, order), [None, len(matrix)]), matrix)
            dims[axis] = result[axis]
            y = edit.transpose(edit.reshape(rows, [dims[k] for k in order]), np.argsort(order).tolist())
    return y


def _matrix(edit: Edit, axis: int) -> np.ndarray:
    """Resizing the identity matrix gives the weights, so the standard's own code handles every mode."""
    from onnx.reference import ReferenceEvaluator

    size, wanted = edit.size(edit.x, axis), edit.size(edit.y, axis)
    require(max(size, wanted) <= _MAX_SIZE)
    attributes = {k: v for k, v in edit.attributes.items() if k not in ("axes", "scales", "keep_aspect_ratio_policy")}
    if edit.opset < 11:
        attributes |= {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    feeds: dict[str, np.ndarray] = {"x": np.eye(size, dtype=np.float32)}
    if edit.node.input(3):
        feeds["sizes"] = np.array([size, wanted])
    else:
        axes = [k % edit.rank(edit.x) for k in edit.attribute("axes") or range(edit.rank(edit.x))]
        scales = edit.parameter("scales", 2 if edit.opset >= 11 else 1)
        feeds["scales"] = np.array([1, scales[axes.index(axis)]], np.float32)
    node = onnx.helper.make_node(
        "Resize", [name if name in feeds else "" for name in ("x", "roi", "scales", "sizes")], ["y"], **attributes
    )
    matrix = np.asarray(next(iter(ReferenceEvaluator(node).run(None, feeds))))
    require(matrix.shape == (size, wanted))
    return matrix.astype(edit.dtype(edit.x))
