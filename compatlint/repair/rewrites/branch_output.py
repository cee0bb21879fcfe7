from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.context import Operand, RewriteContext


def _from_a_twin(ctx: RewriteContext, source: Node) -> list[Operand]:
    """The reader works from a second copy of the node, so what feeds the two has two readers and is not fused."""
    (twin,) = ctx.add(source.proto, source.inputs, 1)
    inputs = [twin if value is source.outputs[0] else value for value in ctx.node.inputs]
    return list(ctx.add(ctx.node.proto, inputs, len(ctx.node.outputs)))


def _suits(node: Node | None, _: object) -> bool:
    if node is None or node.op not in ("BatchNormalization", "Add", "Sub", "Mul", "Div", "Identity"):
        return False
    result = node.writes[0]
    return len(node.outputs) == 1 and result.is_output and len(result.readers) == 1 and not result.readers[0].bodies


rewrite = Rewrite(
    "Computes an output of the model on a branch of its own, apart from the node that reads it.",
    lambda editor, node: editor.replace(node.writes[0].readers[0], lambda ctx: _from_a_twin(ctx, node)),
    _suits,
)
