from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand

_MAX_REPEATS = 32


@replaces("ScatterND ScatterElements")
def rewrite(edit: Edit) -> Operand:
    """Replaces a scatter that adds at constant indices by gathering, for each element, its update or a zero."""
    require(edit.attribute("reduction") == "add", "it does not add")
    shape, places = edit.sizes(edit.x), flat_positions(edit).reshape(-1)
    require(np.bincount(places).max(initial=0) <= _MAX_REPEATS, f"it adds to one place over {_MAX_REPEATS} times")
    updates = edit.concat([edit.reshape(edit.input(2), [1, None]), np.zeros((1, 1), edit.dtype(edit.x))], 1)
    y: Operand = edit.x
    waiting = np.arange(places.size)
    while waiting.size:
        targets, first = np.unique(places[waiting], return_index=True)
        sources = np.full(math.prod(shape), places.size)
        sources[targets] = waiting[first]
        y = edit.op("Add", y, edit.reshape(edit.op("Gather", updates, sources.tolist(), axis=1), shape))
        waiting = np.delete(waiting, first)
    return y
