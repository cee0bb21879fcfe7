from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair import interpolation
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_SIZE = 2048


@replaces("Resize Upsample", otherwise="resize-to-gather")
def rewrite(ctx: RewriteContext) -> Operand:
    """Resamples each axis with a Gather or a constant matrix, which is exact in every mode."""
    dims, result = ctx.dims(ctx.x), ctx.dims(ctx.y)
    y: Operand = ctx.x
    for axis, matrix in resampling(ctx):
        if ctx.attribute("mode") == "nearest":
            y = ctx.op("Gather", y, matrix.argmax(0).tolist(), axis=axis)
        else:
            ctx.assume_finite(ctx.x)
            order = [k for k in range(len(dims)) if k != axis] + [axis]
            rows = ctx.op("MatMul", ctx.reshape(ctx.transpose(y, order), [None, len(matrix)]), matrix)
            dims[axis] = result[axis]
            y = ctx.transpose(ctx.reshape(rows, [dims[k] for k in order]), np.argsort(order).tolist())
    return y


def resampling(ctx: RewriteContext) -> list[tuple[int, np.ndarray]]:
    """Each axis that changes, with the share that each old element has in each new one."""
    require(ctx.attribute("coordinate_transformation_mode") != "tf_crop_and_resize", "it crops to a region")
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    return [(axis, _matrix(ctx, axis)) for axis in range(ctx.rank(ctx.x)) if not _is_left_alone(ctx, axis)]


def _is_left_alone(ctx: RewriteContext, axis: int) -> bool:
    """A scale a little over 1 keeps the size, and moves the samples all the same."""
    return ctx.editor.plan.same_size(ctx.x, axis, ctx.y, axis) and _scale(ctx, axis) in (1, None)


def _scale(ctx: RewriteContext, axis: int) -> float | None:
    """None where the node is given sizes."""
    if ctx.node.input(3):
        return None
    axes = [k % ctx.rank(ctx.x) for k in ctx.attribute("axes") or range(ctx.rank(ctx.x))]
    return dict(zip(axes, ctx.parameter("scales", 2 if ctx.opset >= 11 else 1), strict=True)).get(axis, 1)


def _matrix(ctx: RewriteContext, axis: int) -> np.ndarray:
    size, wanted = ctx.size(ctx.x, axis), ctx.size(ctx.y, axis)
    require(max(size, wanted) <= _MAX_SIZE, f"it resizes an axis of more than {_MAX_SIZE} elements")
    require(ctx.attribute("keep_aspect_ratio_policy", "stretch") == "stretch", "it keeps the aspect ratio")
    scale = _scale(ctx, axis) or wanted / size
    return interpolation.shares(ctx.node, size, wanted, scale).astype(ctx.dtype(ctx.x))
