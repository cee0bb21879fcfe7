from __future__ import annotations

from compatlint.model.graph import Node
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import Rewrite, changes_nodes
from compatlint.repair.rewrites import unroll_loop, unroll_scan

_BY_OPERATOR = {"Loop": unroll_loop.rewrite, "Scan": unroll_scan.rewrite}


def _unrolling(node: Node) -> tuple[Rewrite, Node]:
    assert node.graph.owner
    return _BY_OPERATOR[node.graph.owner.op], node.graph.owner


def _preconditions(ctx: NodeFacts) -> None:
    unroll, loop = _unrolling(ctx.node)
    ctx.assumptions += unroll.check(ctx.facts, loop)


@changes_nodes(lambda node, _: bool(node.graph.owner and node.graph.owner.op in _BY_OPERATOR), requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Unrolls the Loop or the Scan in whose body the node lies.

        Before: Loop(2, {Slice(x, i, i + 1)})
        After:  Slice(x, 0, 1), Slice(x, 1, 2)

    Preconditions:
    - The loop meets the preconditions of unroll-loop or unroll-scan.
    """
    unroll, loop = _unrolling(node)
    if loop not in editor.gone:  # another node of its body has been here
        unroll.apply(editor, loop)
