from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.model import operators
from compatlint.repair.inlining import copy_body
from compatlint.repair.rewrite import NeedsSizesError, replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.context import Operand, RewriteContext


_NONE = slice(0)


@replaces("If")
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Keeps the branch that a fixed condition takes, or computes both and selects with Where."""
    branches = [ctx.node.bodies[name] for name in ("then_branch", "else_branch")]
    if ctx.editor.is_fixed(ctx.x):
        return copy_body(ctx, branches[0 if ctx.constant(ctx.x).item() else 1], [])
    if source := _merely_reshaped(ctx):
        return [source]
    if ctx.x in ctx.editor.from_shapes:
        raise NeedsSizesError  # a branch may be unable to run at the sizes for which it is not taken
    outputs = zip(*(branch.outputs for branch in branches), strict=True)
    require(all(ctx.same_shape(a, b) for a, b in outputs), "its branches give different shapes")
    for node in (node for branch in branches for node in branch.nodes if _can_fail(ctx, node)):
        ctx.assume(f"the {node.op} in a branch can run even when that branch is not taken")
    pairs = zip(branches[0].outputs, *(copy_body(ctx, branch, []) for branch in branches), strict=True)
    return [ctx.op("Where", ctx.reshape(ctx.x, [1] * ctx.rank(like)), a, b) for like, a, b in pairs]


def _can_fail(ctx: RewriteContext, node: Node) -> bool:
    """Whether values can make the node stop with an error, which the If may be there to prevent."""
    if node.op in ("Div", "Mod"):
        return ctx.dtype(node.reads[1]).kind != "f" and ctx.bounds(node.reads[1]).holds_zero
    if node.op == "Gather":
        size, indices = ctx.dims(node.reads[0])[node.attribute("axis")] or 1, ctx.bounds(node.reads[1])
        return indices.low < -size or indices.high >= size
    return any(
        value and value not in ctx.editor.static for value in node.inputs[operators.CHECKED_INPUTS.get(node.op, _NONE)]
    )


def _merely_reshaped(ctx: RewriteContext) -> Value | None:
    """The tensor that both branches only reshape, if all that follows is a Reshape that ignores its input's shape."""
    sources = set()
    for output in (value for branch in ctx.node.bodies.values() for value in branch.outputs):
        value = output
        while value.producer and value.producer.graph.owner is ctx.node and value.producer.op in operators.RESHAPING:
            value = value.producer.reads[0]
        sources.add(value)
    if len(sources) != 1 or len(ctx.node.outputs) != 1 or ctx.y.is_output:
        return None
    for reader in ctx.y.readers:
        target = ctx.editor.contents(reader.reads[1]) if reader.op == "Reshape" else None
        if target is None or 0 in target:
            return None
    return sources.pop()
