from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_PIECES = 16


@replaces("Slice")
def rewrite(ctx: RewriteContext) -> Operand:
    """Slices one axis at a time, with bounds that count from the front and a step of 1."""
    y: Operand = ctx.x
    for axis, picked in picked_positions(ctx):
        require(picked)
        runs = [(picked[0], picked[-1] + 1)] if picked.step == 1 else [(at, at + 1) for at in picked]
        require(len(runs) <= _MAX_PIECES, f"it would take more than {_MAX_PIECES} slices")
        y = ctx.concat([ctx.slice(y, axis, start, stop) for start, stop in runs], axis)
    return y


def picked_positions(ctx: RewriteContext) -> list[tuple[int, range]]:
    """For each axis that the Slice changes, the positions that it keeps."""
    starts, ends = ctx.parameter("starts", 1), ctx.parameter("ends", 2)
    axes, steps = ctx.parameter("axes", 3) or range(len(starts)), ctx.parameter("steps", 4) or [1] * len(starts)
    picked = []
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        if (start, step) != (0, 1) or end < 2**31 - 1:
            whole = range(ctx.size(ctx.x, axis))
            # Going backwards, ONNX clamps the start into the axis where Python would select nothing.
            part = whole[max(start, -len(whole)) : end : step]
            picked += [(axis % ctx.rank(ctx.x), part)] * (part != whole)
    return picked
