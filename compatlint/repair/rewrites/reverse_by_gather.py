from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("ReverseSequence")
def rewrite(edit: Edit) -> Operand:
    """Reverses with a Gather, where every sequence of the batch has the same fixed length."""
    given, axis = edit.input(1), edit.attribute("time_axis")
    while given.producer and given.producer.op in ("Expand", "Tile", "Identity"):  # over an open batch
        given = given.producer.reads[0]
    lengths, steps = np.unique(edit.constant(given)), edit.size(edit.x, axis)
    require(len(lengths) == 1 and 0 < lengths[0] <= steps, "its sequences differ in length")
    return edit.op("Gather", edit.x, [*reversed(range(lengths[0])), *range(lengths[0], steps)], axis=axis)
