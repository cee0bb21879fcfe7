from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Squeeze Unsqueeze")
def rewrite(edit: Edit) -> Operand:
    """Adds or removes several axes with one node for each."""
    adds = edit.node.op == "Unsqueeze"
    axes = [axis % edit.rank(edit.y if adds else edit.x) for axis in edit.parameter("axes", 1, [])]
    require(len(axes) > 1)
    return reduce(
        lambda x, axis: edit.with_axes(edit.node.op, x, [axis]), sorted(axes, reverse=not adds), edit.resolve(edit.x)
    )
