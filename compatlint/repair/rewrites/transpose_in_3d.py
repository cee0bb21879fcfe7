from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_nodes, require

_TO_LAST, _TO_FIRST = [0, 2, 3, 1], [0, 3, 1, 2]


def _is_transpose(node: Node, order: list[int]) -> bool:
    return node.op == "Transpose" and node.attribute("perm") == order


def _border(ctx: NodeFacts) -> list[Node]:
    """The transposes through which data enters and leaves the channels-last part of the graph around the node."""
    border: list[Node] = []
    pending, seen = [ctx.node], {ctx.node}
    while pending:
        node = pending.pop()
        require(node.op not in ("Conv", "ConvTranspose"), "no transpose separates it from a convolution")
        tensors = [value for value in (*node.reads, *node.writes) if not ctx.facts.is_fixed(value)]
        for value in (value for value in tensors if value not in ctx.facts.from_shapes):
            require(value.producer, f"it would change the layout in which {value.name!r} is fed")
            sides = [(value.producer, _TO_LAST), *((reader, _TO_FIRST) for reader in value.readers)]
            for neighbour, order in sides:
                if neighbour and neighbour not in seen and neighbour.op not in operators.READS_ONLY_SHAPE:
                    seen.add(neighbour)
                    (border if _is_transpose(neighbour, order) else pending).append(neighbour)
    return border


def _preconditions(ctx: NodeFacts) -> None:
    border = _border(ctx)
    require(border, "no transpose leads to it")
    for node in border:
        facts = NodeFacts(ctx.facts, node)
        facts.require_static(facts.x, 1, 2, 3)


def _in_3d(ctx: RewriteContext) -> Operand:
    a, b, c = ctx.sizes(ctx.x, 1)
    merged = [a, b * c] if ctx.attribute("perm") == _TO_LAST else [a * b, c]
    swapped = ctx.transpose(ctx.reshape(ctx.x, [0, *merged]), [0, 2, 1])
    return ctx.reshape(swapped, [0, *ctx.sizes(ctx.y, 1)])


@changes_nodes(lambda node, _: bool(node.writes), requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Moves the channels to the end and back at rank 3, so that an importer sees no change of layout.

        Before: Transpose(x[N, C, H, W], [0, 2, 3, 1])
        After:  Reshape(Transpose(Reshape(x, [N, C, H * W]), [0, 2, 1]), [N, H, W, C])

    Preconditions:
    - Such transposes, and their inverses, separate the node from every convolution and every input of the model.
    - Their sizes are static, except for the batch.
    """
    for transpose in _border(editor.context(node)):
        if transpose not in editor.gone:  # another node of the same part has been here
            editor.replace(transpose, _in_3d)
