from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_EXACT_DIGITS = 24


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.dtype(ctx.x).kind in "iu", "its input is not an integer")
    if not ctx.bounds(ctx.x).peak < 2**_EXACT_DIGITS:
        ctx.assume(f"its integers lie between -2^{_EXACT_DIGITS} and 2^{_EXACT_DIGITS}")


@replaces("ArgMax ArgMin TopK", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Searches among integers as floats.

        Before: TopK(i, k)
        After:  TopK(Cast(i, float), k), with the values cast back

    Preconditions:
    - float32 holds the integers exactly. Where their bounds do not show that, it is an assumption.
    """
    first, *indices = ctx.again(ctx.cast(ctx.x, np.float32), *ctx.node.inputs[1:])
    return [ctx.cast(first, ctx.dtype(ctx.x)) if ctx.node.op == "TopK" else first, *indices]
