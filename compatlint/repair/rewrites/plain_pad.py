from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.pad_to_gather import amounts

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Pad")
def rewrite(edit: Edit) -> Operand:
    """Writes Pad with constant amounts for every axis, and no blank input."""
    require(len(edit.node.inputs) > 2 or (edit.node.input(1) and not edit.input(1).is_constant))
    rank = edit.rank(edit.x)
    pads = [0] * 2 * rank
    for axis, before, after in amounts(edit):
        pads[axis], pads[axis + rank] = before, after
    return edit.pad(edit.x, pads, np.ravel(edit.parameter("value", 2, 0))[0].item(), edit.attribute("mode"))
