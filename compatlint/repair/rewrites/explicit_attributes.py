from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit


_SETTINGS = {
    "InstanceNormalization": ["epsilon"],
    "Pad": ["mode"],
    "Reshape": ["allowzero"],
    "Resize": ["mode", "coordinate_transformation_mode"],
    "Upsample": ["mode"],
}
_WITH_AXIS = "Softmax LogSoftmax Hardmax Concat Flatten Gather Split ArgMax ArgMin TopK"
_WITH_AXES = "Squeeze ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceL1 ReduceL2 ReduceSumSquare"


@replaces(f"Conv ConvTranspose Transpose {' '.join(_SETTINGS)} {_WITH_AXIS} {_WITH_AXES}")
def rewrite(edit: Edit) -> Any:
    """Writes out the attributes that a node leaves to their defaults, and counts axes from the front."""
    op, rank = edit.node.op, edit.rank(edit.x)
    if op in _WITH_AXES.split():
        given = edit.parameter("axes", 1, [])
        require(not edit.attribute("noop_with_empty_axes") or given)
        every = [k for k in range(rank) if op != "Squeeze" or given or edit.size(edit.x, k) == 1]
        axes = sorted(axis % rank for axis in given) or every
        require(axes and axes != given)
        return edit.with_axes(op, edit.x, axes, keepdims=edit.attribute("keepdims"))
    if op in _WITH_AXIS.split():
        changed: dict[str, Any] = {"axis": edit.axis()}
    elif op == "Transpose":
        changed = {"perm": edit.attribute("perm") or list(range(rank))[::-1]}
    elif op in _SETTINGS:
        changed = {name: edit.attribute(name) for name in _SETTINGS[op] if edit.attribute(name) is not None}
    else:
        changed = {"kernel_shape": windows.kernel(edit)}
    require(edit.attributes | changed != edit.attributes)
    return list(edit.again(**changed))
