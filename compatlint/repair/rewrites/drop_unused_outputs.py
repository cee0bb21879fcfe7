from __future__ import annotations

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.rewrite import replaces

_OPTIONAL_OUTPUTS = ("MaxPool", "Dropout", "LayerNormalization")


def _is_used(values: list[Value | None]) -> bool:
    return any(value and value.is_used for value in values)


def _suits(node: Node, _: object) -> bool:
    has_spare = node.op in _OPTIONAL_OUTPUTS and len(node.outputs) > 1 and not _is_used(node.outputs[1:])
    return has_spare or not _is_used(node.outputs)


@replaces(_suits)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Removes optional outputs, or a whole node, that nothing reads.

        Before: y, unused = Op(x)
        After:  y = Op(x)

    Preconditions:
    - Nothing reads the optional outputs of a MaxPool, Dropout or LayerNormalization, or any output of the node.
    """
    if not _is_used(ctx.node.outputs):
        return []
    return list(ctx.ops(ctx.node.op, ctx.node.inputs, ctx.attributes))
