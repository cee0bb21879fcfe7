from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x) in (np.int32, np.int64), "its input is not int32 or int64")


@replaces("Relu", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Relu of integers with Max.

        Before: Relu(i)
        After:  Max(i, 0)

    Preconditions:
    - The input is int32 or int64.
    """
    return ctx.op("Max", ctx.x, 0)
