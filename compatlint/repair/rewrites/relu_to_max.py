from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x) in (np.int32, np.int64, np.float32), "its input is not int32, int64 or float32")


@replaces("Relu", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Relu with Max.

        Before: Relu(x)
        After:  Max(x, 0)

    Preconditions:
    - The input is int32, int64 or float32.
    """
    return ctx.op("Max", ctx.x, 0)
