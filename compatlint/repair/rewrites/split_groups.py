from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


_MAX_GROUPS = 256


@replaces("Conv ConvTranspose")
def rewrite(ctx: RewriteContext) -> Operand:
    """Convolves each group on its own, and concatenates the results."""
    groups = ctx.attribute("group")
    require(groups > 1)
    require(groups <= _MAX_GROUPS, f"it has more than {_MAX_GROUPS} groups")
    width = ctx.size(ctx.x, 1) // groups
    parameters = [np.split(ctx.constant(value), groups) for value in ctx.node.inputs[1:] if value]
    parts = [
        ctx.again(ctx.slice(ctx.x, 1, k * width, (k + 1) * width), *(p[k] for p in parameters), group=None)[0]
        for k in range(groups)
    ]
    return ctx.concat(parts, 1)
