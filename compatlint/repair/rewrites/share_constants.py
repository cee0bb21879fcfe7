from __future__ import annotations

import math

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_WORTH_SHARING = 4096  # elements; own-constants goes the other way up to here


def _is_large(value: Value) -> bool:
    return value.tensor is not None and math.prod(value.declared.sizes or ()) > _WORTH_SHARING


def _suits(node: Node, _: object) -> bool:
    return not node.bodies and any(map(_is_large, node.reads))


def _shared_inputs(ctx: NodeFacts) -> list[Value | None]:
    return [ctx.facts.first_equal(value) if value and _is_large(value) else value for value in ctx.node.inputs]


def _preconditions(ctx: NodeFacts) -> None:
    require(_shared_inputs(ctx) != ctx.node.inputs)


@replaces(_suits, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Stores equal constants once.

        Before: Add(x, c), Mul(y, copy of c)
        After:  Add(x, c), Mul(y, c)

    Preconditions:
    - The node has no subgraph, and reads a constant of more than 4096 elements that equals an earlier one.
    """
    return list(ctx.add(ctx.node.proto, _shared_inputs(ctx), len(ctx.node.outputs)))
