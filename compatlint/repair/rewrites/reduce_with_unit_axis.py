from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MOST_AXES = 4  # of a blob of ncnn, unless pnnx can tell that one of them is a batch


def _in_four_axes(edit: Edit, axis: int) -> Operand:
    length = edit.size(edit.x, axis)
    if axis == 1:
        merged, axes = edit.reshape(edit.x, [0, length, 1, None]), [1, 2]
    else:
        order = [*(k for k in range(edit.rank(edit.x)) if k != axis), axis]
        merged, axes = edit.reshape(edit.transpose(edit.x, order), [0, None, length, 1]), [2, 3]
    return edit.reshape(edit.with_axes(edit.node.op, merged, axes, keepdims=1), [0, *edit.sizes(edit.y, 1)])


@replaces("ReduceSum ReduceMean ReduceL1 ReduceL2 ReduceLogSumExp")
def rewrite(edit: Edit) -> Operand:
    """Adds an axis of size 1 and reduces over it too, for a converter that loses a list of one axis."""
    axes = edit.parameter("axes", 1, [])
    require(len(axes) == 1 and edit.node.input(1), "it does not take one axis as an input")
    rank = edit.rank(edit.x)
    axis = axes[0] % rank
    if rank >= _MOST_AXES and axis and None not in edit.dims(edit.x)[1:]:
        return _in_four_axes(edit, axis)
    widened = edit.with_axes("Unsqueeze", edit.x, [axis + 1])
    keeps = edit.attribute("keepdims")
    reduced = edit.with_axes(edit.node.op, widened, [axis, axis + 1], keepdims=keeps)
    return edit.with_axes("Squeeze", reduced, [axis + 1]) if keeps else reduced
