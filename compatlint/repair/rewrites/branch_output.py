from __future__ import annotations

from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_nodes


def _from_a_copy(ctx: RewriteContext, source: Node) -> list[Operand]:
    """The reader works from a second copy of the node, so what feeds the two has two readers and is not fused."""
    (copy,) = ctx.add(source.proto, source.inputs, 1)
    inputs = [copy if value is source.outputs[0] else value for value in ctx.node.inputs]
    return list(ctx.add(ctx.node.proto, inputs, len(ctx.node.outputs)))


def _suits(node: Node, _: object) -> bool:
    if node.op not in ("BatchNormalization", "Add", "Sub", "Mul", "Div", "Identity", "MatMul", "Sigmoid"):
        return False
    result = node.writes[0]
    return len(node.outputs) == 1 and result.is_output and len(result.readers) == 1 and not result.readers[0].bodies


@changes_nodes(_suits)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Computes an output of the model on a branch of its own, apart from the node that reads it.

        Before: out = Op(x); y = Next(out)
        After:  out = Op(x); y = Next(Op(x))

    Preconditions:
    - The node is a BatchNormalization, an Identity, a MatMul, a Sigmoid or basic arithmetic.
    - Its only result is an output of the model, and has one reader, which has no subgraph.
    """
    editor.replace(node.writes[0].readers[0], lambda ctx: _from_a_copy(ctx, node))
