from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Cast")
def rewrite(edit: Edit) -> Operand:
    """Rounds towards zero, or compares with zero, before a Cast that the runtime would skip."""
    source, wanted = edit.dtype(edit.x), edit.dtype(edit.y)
    require(source.kind == "f" and wanted.kind in "biu")
    if wanted.kind == "b":
        return edit.op("Greater", edit.op("Abs", edit.x), np.zeros((), source))
    return edit.cast(truncated(edit, edit.x), wanted)


def truncated(edit: Edit, x: Operand) -> Operand:
    above, below = (edit.op("Floor", edit.op("Relu", side)) for side in (x, edit.op("Neg", x)))
    return edit.op("Sub", above, below)
