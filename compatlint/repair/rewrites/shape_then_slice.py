from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Shape")
def rewrite(edit: Edit) -> Operand:
    """Replaces the start and end of Shape with a Slice."""
    require(edit.attributes)
    kept = range(edit.rank(edit.x))[edit.attribute("start") : edit.attribute("end")]
    return edit.slice(edit.op("Shape", edit.x), 0, kept.start, kept.stop)
