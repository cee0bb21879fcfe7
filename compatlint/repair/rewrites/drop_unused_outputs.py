from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.editor.context import Operand, RewriteContext


_OPTIONAL_OUTPUTS = ("MaxPool", "Dropout", "LayerNormalization")


def _replace(ctx: RewriteContext) -> list[Operand]:
    if not _is_used(ctx.node.outputs):
        return []
    return list(ctx.ops(ctx.node.op, ctx.node.inputs, ctx.attributes))


def _is_used(values: list[Value | None]) -> bool:
    return any(value and value.is_used for value in values)


def _suits(node: Node | None, _: object) -> bool:
    if node is None:
        return False
    has_spare = node.op in _OPTIONAL_OUTPUTS and len(node.outputs) > 1 and not _is_used(node.outputs[1:])
    return has_spare or not _is_used(node.outputs)


rewrite = Rewrite(
    "Removes optional outputs, or a whole node, that nothing reads.", lambda d, n: d.replace(n, _replace), _suits
)
