from __future__ import annotations

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_nodes
from compatlint.repair.rewrites import flatten_if


def _source(node: Node) -> Node | None:
    value = node.input(0)
    return value.producer if value else None


def _suits(node: Node, static: set[Value]) -> bool:
    return flatten_if.rewrite.suits(_source(node), static)


def _preconditions(ctx: NodeFacts) -> None:
    ctx.assumptions += flatten_if.rewrite.check(ctx.facts, _source(ctx.node))


@changes_nodes(_suits, requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Flattens the If that computes the node's first input.

        Before: Op(If(c, a, b), ...)
        After:  Op(Where(c, a, b), ...)

    Preconditions:
    - The first input comes from an If that meets the preconditions of flatten-if.
    """
    flatten_if.rewrite.apply(editor, _source(node))
