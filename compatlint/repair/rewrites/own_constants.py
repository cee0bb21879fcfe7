from __future__ import annotations

import math
from typing import Any

from compatlint.repair.editor.context import RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    shared = [v for v in ctx.node.reads if v.is_constant and len(v.readers) > 1 and math.prod(ctx.sizes(v)) <= 4096]
    require(shared)


@replaces("Concat Gather Add Sub Mul Div MatMul Gemm", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Any:
    """Gives a node its own copy of each small constant that it shares with others.

        Before: Add(x, c), Mul(y, c)
        After:  Add(x, copy of c), Mul(y, c)

    Preconditions:
    - The node shares a constant of at most 4096 elements with another.
    """
    shared = [v for v in ctx.node.reads if v.is_constant and len(v.readers) > 1 and math.prod(ctx.sizes(v)) <= 4096]
    return list(ctx.again(*(ctx.constant(v) if v and v in shared else v for v in ctx.node.inputs)))
