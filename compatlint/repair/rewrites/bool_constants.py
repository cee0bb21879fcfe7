from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


def _replace(ctx: RewriteContext) -> list[Operand]:
    flags = [value for value in ctx.node.reads if ctx.dtype(value).kind == "b" and ctx.editor.is_fixed(value)]
    require(flags and not ctx.node.bodies and not ctx.node.domain)

    def compared(value: Value) -> Operand:
        numbers = ctx.constant(value).astype(np.float32)
        return ctx.op("Greater", numbers, np.zeros_like(numbers))

    return list(ctx.again(*(compared(value) if value and value in flags else value for value in ctx.node.inputs)))


rewrite = Rewrite(
    "Stores a boolean constant as floats, and compares them with zero.",
    lambda editor, node: editor.replace(node, _replace),
    lambda node, _: node is not None and any(value.is_constant for value in node.reads),
)
