from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_PIECES = 16


def _preconditions(ctx: NodeFacts) -> None:
    for _, picked in picked_positions(ctx):
        require(picked)
        require(picked.step == 1 or len(picked) <= _MAX_PIECES, f"it would take more than {_MAX_PIECES} slices")


@replaces("Slice", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Slices one axis at a time, with bounds that count from the front and a step of 1.

        Before: x[-3:, ::2]
        After:  Concat(t[:, 0:1], t[:, 2:3], ...), with t = x[size - 3 : size]

    Preconditions:
    - The bounds are constant, and each sliced axis has a static size.
    - The result is not empty, and a step other than 1 keeps at most 16 positions.
    """
    y: Operand = ctx.x
    for axis, picked in picked_positions(ctx):
        runs = [(picked[0], picked[-1] + 1)] if picked.step == 1 else [(at, at + 1) for at in picked]
        y = ctx.concat([ctx.slice(y, axis, start, stop) for start, stop in runs], axis)
    return y


def picked_positions(ctx: NodeFacts) -> list[tuple[int, range]]:
    """Returns, for each axis that the Slice changes, the positions that it keeps."""
    starts, ends = ctx.parameter("starts", 1), ctx.parameter("ends", 2)
    axes, steps = ctx.parameter("axes", 3) or range(len(starts)), ctx.parameter("steps", 4) or [1] * len(starts)
    picked = []
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        if (start, step) != (0, 1) or end < 2**31 - 1:
            whole = range(ctx.size(ctx.x, axis))
            # Going backwards, ONNX clamps the start into the axis where Python would select nothing.
            part = whole[max(start, -len(whole)) : end : step]
            if part != whole:
                picked.append((axis % ctx.rank(ctx.x), part))
    return picked
