from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MAX_GROUPS = 256


def _preconditions(ctx: NodeFacts) -> None:
    groups = ctx.attribute("group")
    require(groups > 1)
    require(groups <= _MAX_GROUPS, f"it has more than {_MAX_GROUPS} groups")
    ctx.require_static(ctx.x, 1)
    ctx.require_constant(*ctx.node.inputs[1:])


@replaces("Conv ConvTranspose", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Convolves each group on its own, and concatenates the results.

        Before: Conv(x, w, group=2)
        After:  Concat(Conv(x[:, :C], w[0]), Conv(x[:, C:], w[1]))

    Preconditions:
    - There are 2 to 256 groups, and the number of channels is static.
    - The weights and the bias are constant.
    """
    groups = ctx.attribute("group")
    width = ctx.size(ctx.x, 1) // groups
    parameters = [np.split(ctx.constant(value), groups) for value in ctx.node.inputs[1:] if value]
    parts = [
        ctx.again(ctx.slice(ctx.x, 1, k * width, (k + 1) * width), *(p[k] for p in parameters), group=None)[0]
        for k in range(groups)
    ]
    return ctx.concat(parts, 1)
