from __future__ import annotations

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _is_computed(ctx: NodeFacts, value: Value) -> bool:
    return value.producer is not None and value not in ctx.facts.static


def _barrier(ctx: RewriteContext, x: Operand, like: Value) -> Operand:
    """Identity hides a pattern from a matcher, but a convolution absorbs it and fuses with what follows.

    So an image gets a Reshape, unless its height or width is dynamic: importers fail on that.
    """
    rank = len(ctx.facts.plan.first.type(like).shape or ())
    is_image = rank == 4 and ctx.opset >= 5 and None not in ctx.dims(like)[1:]
    return ctx.reshape(x, [0, 0, 0, 0]) if is_image else ctx.op("Identity", x)


def _suits(node: Node, static: set[Value]) -> bool:
    return not node.bodies and not static.issuperset(node.writes)


def _preconditions(ctx: NodeFacts) -> None:
    has_source = any(_is_computed(ctx, value) for value in ctx.node.reads)
    require(has_source or any(value.readers for value in ctx.node.writes), "no other node is next to it")


@replaces(_suits, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Puts nodes that change nothing around a node, so that the importer does not fuse it with its neighbours.

        Before: Op(x)
        After:  Barrier(Op(Barrier(x)))

    The barrier is Identity, or for an image a Reshape to the same shape.

    Both sides get a barrier, so it does not matter where in the pattern the node stands. The model's inputs get
    none, nor do constants and shapes, which importers need to see as they are.

    Preconditions:
    - The node has no subgraph, and its result is not static.
    - Another node comes directly before or after it.
    """
    barriers = {value: _barrier(ctx, value, value) for value in ctx.node.reads if _is_computed(ctx, value)}
    inputs = [value and barriers.get(value, value) for value in ctx.node.inputs]
    results = zip(ctx.node.outputs, ctx.add(ctx.node.proto, inputs, len(ctx.node.outputs)), strict=True)
    return [_barrier(ctx, new, old) if old and old.readers else new for old, new in results]
