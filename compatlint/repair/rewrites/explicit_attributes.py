from __future__ import annotations

from typing import TYPE_CHECKING, Any

from compatlint.repair import windows
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import RewriteContext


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
def rewrite(ctx: RewriteContext) -> Any:
    """Writes out the attributes that a node leaves to their defaults, and counts axes from the front."""
    op, rank = ctx.node.op, ctx.rank(ctx.x)
    if op in _WITH_AXES.split():
        given = ctx.parameter("axes", 1, [])
        require(not ctx.attribute("noop_with_empty_axes") or given)
        every = [k for k in range(rank) if op != "Squeeze" or given or ctx.size(ctx.x, k) == 1]
        axes = sorted(axis % rank for axis in given) or every
        require(axes and axes != given)
        return ctx.with_axes(op, ctx.x, axes, keepdims=ctx.attribute("keepdims"))
    if op in _WITH_AXIS.split():
        changed: dict[str, Any] = {"axis": ctx.axis()}
    elif op == "Transpose":
        changed = {"perm": ctx.attribute("perm") or list(range(rank))[::-1]}
    elif op in _SETTINGS:
        changed = {name: ctx.attribute(name) for name in _SETTINGS[op] if ctx.attribute(name) is not None}
    else:
        changed = {"kernel_shape": windows.kernel(ctx)}
    require(ctx.attributes | changed != ctx.attributes)
    return list(ctx.again(**changed))
