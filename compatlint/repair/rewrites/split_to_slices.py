from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Split")
def rewrite(edit: Edit) -> list[Operand]:
    """Replaces Split with one Slice for each part."""
    axis, count = edit.axis(), len(edit.node.outputs)
    sizes = edit.parameter("split", 1) or [math.ceil(edit.size(edit.x, axis) / count)] * count
    ends = list(itertools.accumulate(sizes))
    length = edit.dims(edit.x)[axis] or ends[-1]
    return [edit.slice(edit.x, axis, end - size, min(end, length)) for size, end in zip(sizes, ends, strict=True)]
