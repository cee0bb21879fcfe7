from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _from_nodes(ctx: NodeFacts) -> list[Value]:
    return [value for value in ctx.node.reads if value.producer and ctx.facts.is_fixed(value)]


def _preconditions(ctx: NodeFacts) -> None:
    require(_from_nodes(ctx))


@replaces("Add Sub", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Stores a constant operand as an initializer, in place of the node that gives it.

        Before: Add(x, Constant(c))
        After:  Add(x, c)

    Preconditions:
    - An operand is a constant that comes from a node.
    """
    return list(ctx.again(*(ctx.constant(value) if value in _from_nodes(ctx) else value for value in ctx.node.reads)))
