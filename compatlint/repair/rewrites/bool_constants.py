from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    flags = [value for value in ctx.node.reads if ctx.dtype(value).kind == "b" and ctx.facts.is_fixed(value)]
    require(flags and not ctx.node.bodies and not ctx.node.domain)


@replaces(lambda node, _: any(value.is_constant for value in node.reads), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Stores a boolean constant as floats, and compares them with zero.

        Before: Op(mask, ...)
        After:  Op(Greater(float32(mask), 0), ...)

    Preconditions:
    - The node is a standard operator without subgraphs, and reads a boolean constant.
    """
    flags = [value for value in ctx.node.reads if ctx.dtype(value).kind == "b" and ctx.facts.is_fixed(value)]

    def compared(value: Value) -> Operand:
        numbers = ctx.constant(value).astype(np.float32)
        return ctx.op("Greater", numbers, np.zeros_like(numbers))

    return list(ctx.again(*(compared(value) if value and value in flags else value for value in ctx.node.inputs)))
