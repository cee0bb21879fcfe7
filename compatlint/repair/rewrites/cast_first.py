from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_nodes, require

_MOVES_DATA = operators.COPYING - {"Split"}  # a chain has one output at each step


def _chain_to_cast(node: Node) -> list[Node]:
    chain = [node]
    while chain[-1].op != "Cast":
        (result,) = chain[-1].writes
        require(chain[-1].op in _MOVES_DATA and len(result.readers) == 1 and not result.is_output)
        require(result.readers[0].input(0) is result)
        chain += result.readers
    return chain


def _preconditions(ctx: NodeFacts) -> None:
    _chain_to_cast(ctx.node)


@changes_nodes(_MOVES_DATA, requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Moves a Cast in front of the nodes that only rearrange its input.

        Before: Cast(Transpose(x))
        After:  Transpose(Cast(x))

    Preconditions:
    - A chain of data movement operators leads from the node to a Cast.
    - Nothing else reads the values along the chain.
    """
    chain = _chain_to_cast(node)

    def reordered(ctx: RewriteContext) -> Operand:
        y = ctx.cast(node.input(0), ctx.dtype(ctx.y))
        for step in chain[:-1]:
            y = ctx.op(step.op, y, *step.inputs[1:], **step.attributes)
        return y

    editor.replace(chain[-1], reordered)
