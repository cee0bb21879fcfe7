from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.editor.context import Operand, RewriteContext
    from compatlint.repair.editor.graph_editor import GraphEditor


_MOVES_DATA = "Transpose Reshape Slice Squeeze Unsqueeze Flatten Gather Identity"


def _apply(editor: GraphEditor, node: Node) -> None:
    chain = [node]
    while chain[-1].op != "Cast":
        (result,) = chain[-1].writes
        require(chain[-1].op in _MOVES_DATA.split() and len(result.readers) == 1 and not result.is_output)
        require(result.readers[0].input(0) is result)
        chain += result.readers

    def reordered(ctx: RewriteContext) -> Operand:
        y = ctx.cast(node.input(0), ctx.dtype(ctx.y))
        for step in chain[:-1]:
            y = ctx.op(step.op, y, *step.inputs[1:], **step.attributes)
        return y

    editor.replace(chain[-1], reordered)


rewrite = Rewrite(
    "Moves a Cast in front of the nodes that only rearrange its input.",
    _apply,
    lambda node, _: node is not None and node.op in _MOVES_DATA.split(),
)
