from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import interpolation
from compatlint.repair.rewrite import replaces, require

_MAX_SIZE = 2048


def _preconditions(ctx: NodeFacts) -> None:
    require_resampling(ctx)
    if ctx.attribute("mode") != "nearest" and _changed_axes(ctx):
        ctx.require_reshapable(ctx.dims(ctx.x))
        ctx.assume_finite(ctx.x)


@replaces("Resize Upsample", otherwise="resize-to-gather", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Resamples each axis with a Gather or a constant matrix, which is exact in every mode.

        Before: Resize(x, mode="nearest")
        After:  Gather(x, positions), for each axis

        Before: Resize(x, mode="linear")
        After:  MatMul(x, weights), for each axis

    Preconditions:
    - The input is a float, and the node neither crops nor keeps the aspect ratio.
    - Each axis that changes has static sizes of at most 2048.
    - Except in nearest mode, at most one dimension is dynamic, and the input is finite. That is an assumption where
      bounds do not show it.
    """
    dims, result = ctx.dims(ctx.x), ctx.dims(ctx.y)
    y: Operand = ctx.x
    for axis, matrix in resampling(ctx):
        if ctx.attribute("mode") == "nearest":
            y = ctx.op("Gather", y, matrix.argmax(0).tolist(), axis=axis)
        else:
            order = [k for k in range(len(dims)) if k != axis] + [axis]
            rows = ctx.op("MatMul", ctx.reshape(ctx.transpose(y, order), [None, len(matrix)]), matrix)
            dims[axis] = result[axis]
            y = ctx.transpose(ctx.reshape(rows, [dims[k] for k in order]), np.argsort(order).tolist())
    return y


def require_resampling(ctx: NodeFacts) -> None:
    """Declines a Resize that cannot be written as one constant matrix for each axis."""
    require(ctx.attribute("coordinate_transformation_mode") != "tf_crop_and_resize", "it crops to a region")
    require(ctx.dtype(ctx.x).kind == "f", "its input is no float")
    for axis in _changed_axes(ctx):
        longer = max(ctx.size(ctx.x, axis), ctx.size(ctx.y, axis))
        require(longer <= _MAX_SIZE, f"it resizes an axis of more than {_MAX_SIZE} elements")
        require(ctx.attribute("keep_aspect_ratio_policy", "stretch") == "stretch", "it keeps the aspect ratio")


def resampling(ctx: NodeFacts) -> list[tuple[int, np.ndarray]]:
    """Returns each axis that changes, with the weight of each old element in each new one."""
    return [(axis, _matrix(ctx, axis)) for axis in _changed_axes(ctx)]


def _changed_axes(ctx: NodeFacts) -> list[int]:
    return [axis for axis in range(ctx.rank(ctx.x)) if not _is_left_alone(ctx, axis)]


def _is_left_alone(ctx: NodeFacts, axis: int) -> bool:
    """A scale a little over 1 keeps the size, and moves the samples all the same."""
    return ctx.facts.plan.same_size(ctx.x, axis, ctx.y, axis) and _scale(ctx, axis) in (1, None)


def _scale(ctx: NodeFacts, axis: int) -> float | None:
    """None where the node is given sizes."""
    if ctx.node.input(3):
        return None
    axes = [k % ctx.rank(ctx.x) for k in ctx.attribute("axes") or range(ctx.rank(ctx.x))]
    return dict(zip(axes, ctx.parameter("scales", 2 if ctx.opset >= 11 else 1), strict=True)).get(axis, 1)


def _matrix(ctx: NodeFacts, axis: int) -> np.ndarray:
    size, wanted = ctx.size(ctx.x, axis), ctx.size(ctx.y, axis)
    scale = _scale(ctx, axis) or wanted / size
    return interpolation.shares(ctx.node, size, wanted, scale).astype(ctx.dtype(ctx.x))
