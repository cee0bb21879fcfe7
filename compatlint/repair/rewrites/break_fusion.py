from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.context import Operand, RewriteContext


def _fenced(ctx: RewriteContext) -> list[Operand]:
    """Both sides are fenced, so it does not matter where in the pattern the node stands.

    Left alone: constants and shapes, which importers need to see as they are, and the model's inputs.
    """
    fenced = {value: _barrier(ctx, value, value) for value in ctx.node.reads if _is_computed(ctx, value)}
    inputs = [value and fenced.get(value, value) for value in ctx.node.inputs]
    results = zip(ctx.node.outputs, ctx.add(ctx.node.proto, inputs, len(ctx.node.outputs)), strict=True)
    outputs = [_barrier(ctx, new, old) if old and old.readers else new for old, new in results]
    require(len(ctx.new_nodes) > 1, "no other node is next to it")
    return outputs


def _is_computed(ctx: RewriteContext, value: Value) -> bool:
    return value.producer is not None and value not in ctx.editor.static


def _barrier(ctx: RewriteContext, x: Operand, like: Value) -> Operand:
    """Identity hides a pattern from a matcher, but a convolution absorbs it and fuses with what follows.

    So an image gets a Reshape, unless its height or width is open: importers fail on that.
    """
    rank = len(ctx.editor.plan.first.type(like).shape or ())
    is_image = rank == 4 and ctx.opset >= 5 and None not in ctx.dims(like)[1:]
    return ctx.reshape(x, [0, 0, 0, 0]) if is_image else ctx.op("Identity", x)


def _suits(node: Node | None, static: set[Value]) -> bool:
    return node is not None and not node.bodies and not static.issuperset(node.writes)


rewrite = Rewrite(
    "Puts nodes that change nothing around a node, so that the importer does not fuse it with its neighbours.",
    lambda editor, node: editor.replace(node, _fenced),
    _suits,
)
