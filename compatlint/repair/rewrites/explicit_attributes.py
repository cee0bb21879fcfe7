from __future__ import annotations

from typing import Any

from compatlint.model import operators
from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.geometry import windows
from compatlint.repair.rewrite import replaces, require

_SETTINGS = {
    "InstanceNormalization": ["epsilon"],
    "Pad": ["mode"],
    "Reshape": ["allowzero"],
    "Resize": ["mode", "coordinate_transformation_mode"],
    "Upsample": ["mode"],
}
_WITH_AXIS = {"Softmax", "LogSoftmax", "Hardmax", "Concat", "Flatten", "Gather", "Split", "ArgMax", "ArgMin", "TopK"}
_WITH_AXES = operators.REDUCTIONS | {"Squeeze"}


def _preconditions(ctx: NodeFacts) -> None:
    if ctx.node.op in _WITH_AXES:
        given, axes = ctx.parameter("axes", 1, []), _explicit_axes(ctx)
        require(given or not ctx.attribute("noop_with_empty_axes"))
        require(axes and axes != given)
    else:
        require(ctx.attributes | _explicit_attributes(ctx) != ctx.attributes)


@replaces(_WITH_AXES | _WITH_AXIS | {"Conv", "ConvTranspose", "Transpose", *_SETTINGS}, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Writes out the attributes that a node leaves to their defaults, and counts axes from the front.

        Before: Softmax(x)
        After:  Softmax(x, axis=rank - 1)

        Before: ReduceSum(x, axes=[-1])
        After:  ReduceSum(x, axes=[rank - 1])

    Preconditions:
    - An axis is negative, or an attribute is left to its default.
    - Axes that are given as an input are constant.
    """
    if ctx.node.op in _WITH_AXES:
        return ctx.with_axes(ctx.node.op, ctx.x, _explicit_axes(ctx), keepdims=ctx.attribute("keepdims"))
    return list(ctx.again(**_explicit_attributes(ctx)))


def _explicit_axes(ctx: NodeFacts) -> list[int]:
    rank = ctx.rank(ctx.x)
    if given := ctx.parameter("axes", 1, []):
        return sorted(axis % rank for axis in given)
    return [k for k in range(rank) if ctx.node.op != "Squeeze" or ctx.size(ctx.x, k) == 1]


def _explicit_attributes(ctx: NodeFacts) -> dict[str, Any]:
    op, rank = ctx.node.op, ctx.rank(ctx.x)
    if op in _WITH_AXIS:
        return {"axis": ctx.axis()}
    if op == "Transpose":
        return {"perm": ctx.attribute("perm") or list(range(rank))[::-1]}
    if op in _SETTINGS:
        return {name: ctx.attribute(name) for name in _SETTINGS[op] if ctx.attribute(name) is not None}
    return {"kernel_shape": windows.kernel(ctx)}
