from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.inlining import copy_body
from compatlint.repair.rewrite import NeedsSizesError, replaces, require

_NONE = slice(0)
_NEEDS_ELEMENTS = operators.CHOOSING | operators.EXTREMES | operators.WINDOWED | operators.RECURRENT | {"Reshape"}


def _preconditions(ctx: NodeFacts) -> None:
    if ctx.facts.is_fixed(ctx.x) or _merely_reshaped(ctx):
        return
    if ctx.x in ctx.facts.from_shapes:
        raise NeedsSizesError  # a branch may be unable to run at the sizes for which it is not taken
    branches = [ctx.node.bodies[name] for name in ("then_branch", "else_branch")]
    outputs = zip(*(branch.outputs for branch in branches), strict=True)
    require(all(ctx.same_shape(a, b) for a, b in outputs), "its branches give different shapes")
    for node in (node for branch in branches for node in branch.nodes if _can_fail(ctx, node)):
        ctx.assume(f"the {node.op} in a branch can run even when that branch is not taken")


@replaces("If", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Keeps the branch that a fixed condition takes, or computes both and selects with Where.

        Before: If(true, a, b)
        After:  a

        Before: If(c, a, b)
        After:  Where(c, a, b)

    Preconditions:
    - No branch that is kept has a subgraph of its own.
    - To compute both, the condition must not depend on sizes, and the branches must give the same shapes.
    - No node of a branch can fail when it is not taken, for an index, a divisor or a size. Where bounds and size
      formulas do not show that, it is an assumption.
    """
    branches = [ctx.node.bodies[name] for name in ("then_branch", "else_branch")]
    if ctx.facts.is_fixed(ctx.x):
        return copy_body(ctx, branches[0 if ctx.constant(ctx.x).item() else 1], [])
    if source := _merely_reshaped(ctx):
        return [source]
    pairs = zip(branches[0].outputs, *(copy_body(ctx, branch, []) for branch in branches), strict=True)
    return [ctx.op("Where", ctx.reshape(ctx.x, [1] * ctx.rank(like)), a, b) for like, a, b in pairs]


def _can_fail(ctx: NodeFacts, node: Node) -> bool:
    """Whether values or sizes can make the node stop with an error, which the If may be there to prevent."""
    if not all(_takes_every_size(ctx, node, value) for value in node.reads):
        return True
    if node.op in ("Div", "Mod"):
        return ctx.dtype(node.reads[1]).kind != "f" and ctx.bounds(node.reads[1]).holds_zero
    if node.op == "Gather":
        size, indices = ctx.dims(node.reads[0])[node.attribute("axis")] or 1, ctx.bounds(node.reads[1])
        return indices.low < -size or indices.high >= size
    return any(
        value and value not in ctx.facts.static for value in node.inputs[operators.CHECKED_INPUTS.get(node.op, _NONE)]
    )


def _takes_every_size(ctx: NodeFacts, node: Node, operand: Value) -> bool:
    """Whether each dynamic axis of the operand provably passes through the node, which then asks nothing of it."""
    if node.op in operators.READS_ONLY_SHAPE:
        return True
    result, plan = node.writes[0], ctx.facts.plan
    dynamic, unmatched = plan.dynamic_axes(operand), plan.dynamic_axes(result)
    if dynamic is None or (dynamic and unmatched is None):
        return False
    if dynamic and node.op in _NEEDS_ELEMENTS and ctx.may_be_empty(operand):
        return False
    for axis in dynamic:
        match = next((k for k in unmatched or () if plan.same_size(operand, axis, result, k)), None)
        if match is None or unmatched is None:
            return False
        unmatched.remove(match)
    return True


def _merely_reshaped(ctx: NodeFacts) -> Value | None:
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
        target = ctx.facts.contents(reader.reads[1]) if reader.op == "Reshape" else None
        if target is None or 0 in target:
            return None
    return sources.pop()
