from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.edit import Edit, Operand

_BEFORE_THE_START = -(2**63) + 1


@replaces("CumSum")
def rewrite(edit: Edit) -> Operand:
    """Takes a running sum in the other direction on a flipped copy, which adds the same numbers in the same order.

    Left alone: the third sum along one axis, since its flipped copy would equal that of the second.
    """

    def axis_of(node: Node) -> int:
        return int(edit.constant(node.reads[1]).item()) % edit.rank(edit.x)

    axis = axis_of(edit.node)
    earlier = [node for node in edit.x.readers if node.op == "CumSum" and node.order < edit.node.order]
    require(axis not in map(axis_of, earlier[1:]), "another sum along that axis has to be flipped too")
    flipped = edit.slice(edit.x, axis, -1, _BEFORE_THE_START, -1)
    (sums,) = edit.again(flipped, edit.input(1), reverse=1 - edit.attribute("reverse"))
    return edit.slice(sums, axis, -1, _BEFORE_THE_START, -1)
