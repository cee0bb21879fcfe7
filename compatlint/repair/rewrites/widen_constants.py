from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _narrow_constants(ctx: NodeFacts) -> list[Value]:
    constants = (value for value in ctx.node.reads if value.is_constant and ctx.facts.is_fixed(value))
    return [value for value in constants if ctx.dtype(value).kind in "iu" and ctx.dtype(value).itemsize < 4]


def _preconditions(ctx: NodeFacts) -> None:
    require(_narrow_constants(ctx) and not ctx.node.bodies and not ctx.node.domain)
    require("Quantize" not in ctx.node.op and not ctx.node.op.startswith("QLinear"), "its constants are quantised")


@replaces(lambda node, _: any(value.is_constant for value in node.reads), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Stores constants of 8 or 16 bits as int32, and casts them back.

        Before: Op(c, ...)
        After:  Op(Cast(int32(c), type of c), ...)

    Preconditions:
    - The node is a standard operator, is not quantised, has no subgraph, and reads such an integer constant.
    """
    cast = {value: ctx.cast(ctx.constant(value).astype(np.int32), ctx.dtype(value)) for value in _narrow_constants(ctx)}
    return list(ctx.again(*(value and cast.get(value, value) for value in ctx.node.inputs)))
