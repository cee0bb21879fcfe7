from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


def amounts(edit: Edit) -> list[tuple[int, int, int]]:
    """Each padded axis, with what goes before and after it."""
    pads, rank = edit.parameter("pads", 1), edit.rank(edit.x)
    axes = [axis % rank for axis in edit.parameter("axes", 3) or range(rank)]
    rows = zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True)
    return [(axis, before, after) for axis, before, after in rows if before or after]


@replaces("Pad")
def rewrite(edit: Edit) -> Operand:
    """Replaces reflecting, edge or wrapping Pad with a Gather."""
    require(edit.attribute("mode") != "constant")
    y: Operand = edit.x
    for axis, before, after in amounts(edit):
        require(min(before, after) >= 0, "it also crops")
        positions = np.pad(np.arange(edit.size(edit.x, axis)), (before, after), edit.attribute("mode"))
        y = edit.op("Gather", y, positions.tolist(), axis=axis)
    return y
