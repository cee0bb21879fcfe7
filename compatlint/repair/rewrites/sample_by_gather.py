from __future__ import annotations

import itertools
import math
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.decompose.sampling import pixel_position, require_bilinear

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("GridSample")
def rewrite(edit: Edit) -> Operand:
    """Gathers the four pixels around each point of a bilinear GridSample, and weighs them."""
    require_bilinear(edit)
    (batch, channels, height, width), grid = edit.sizes(edit.x), edit.sizes(edit.input(1), 1, 3)
    margin, points = int(edit.attribute("padding_mode") == "zeros"), math.prod(grid)
    stride, area = width + 2 * margin, (height + 2 * margin) * (width + 2 * margin)
    require(edit.dtype(edit.x) == np.float32 and batch * area <= 2**24, "its floats cannot number the pixels")
    framed = edit.pad(edit.x, [0, 0, margin, margin] * 2)
    pixels = edit.reshape(edit.transpose(framed, [1, 0, 2, 3]), [channels, batch * area])
    starts = np.repeat(np.arange(batch, dtype=np.float32) * area, points)[None]
    terms = []
    for (row, down), (column, across) in itertools.product(
        _neighbours(edit, 1, height, margin), _neighbours(edit, 0, width, margin)
    ):
        place = edit.op("Add", edit.op("Add", edit.op("Mul", row, stride), column), starts)
        # A coordinate that is NaN must give NaN, through its weight, and no index out of range.
        place = edit.cast(edit.op("Floor", edit.op("ThresholdedRelu", place, alpha=0.0)), np.int64)
        picked = edit.reshape(edit.op("Gather", pixels, place, axis=1), [1, channels, batch * points])
        terms.append(edit.op("Mul", picked, edit.reshape(edit.op("Mul", down, across), [1, 1, batch * points])))
    total = reduce(lambda a, b: edit.op("Add", a, b), terms)
    return edit.transpose(edit.reshape(total, [channels, batch, *grid]), [1, 0, 2, 3])


def _neighbours(edit: Edit, index: int, size: int, margin: int) -> list[tuple[Operand, Operand]]:
    """The row or column before each point and the one after it, counted from the frame, each with its weight."""
    position = edit.clip(pixel_position(edit, index, size, [1, None]), -2, size + 1)
    whole = edit.op("Floor", position)
    share = edit.op("Sub", position, whole)
    before, after = (edit.clip(edit.op("Add", whole, margin + step), 0, size - 1 + 2 * margin) for step in (0, 1))
    return [(before, edit.op("Add", edit.op("Neg", share), 1)), (after, share)]
