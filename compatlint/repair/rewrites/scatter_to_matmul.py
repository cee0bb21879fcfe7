from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions, require_fixed_positions

_MAX_ELEMENTS = 1 << 22


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("reduction") == "add", "it does not add")
    require_fixed_positions(ctx)
    updates = math.prod(ctx.facts.plan.first.type(ctx.input(2)).sizes or ())
    require(updates * math.prod(ctx.sizes(ctx.x)) <= _MAX_ELEMENTS, "the matrix would be too large")
    ctx.assume_finite(ctx.input(2), "updates")


@replaces("ScatterND ScatterElements", otherwise="scatter-to-gather", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a scatter that adds at constant indices by a product with a matrix of ones and zeros.

        Before: Scatter(x, indices, u, reduction="add")
        After:  x + MatMul(u, matrix of ones and zeros)

    Preconditions:
    - The node adds, its data has a static shape, and its indices are constant.
    - The matrix has at most 2^22 elements.
    - The updates are finite, which is an assumption where bounds do not show it.
    """
    shape, places = ctx.sizes(ctx.x), flat_positions(ctx).reshape(-1)
    routing = (places[:, None] == np.arange(math.prod(shape))).astype(ctx.dtype(ctx.x))
    added = ctx.op("MatMul", ctx.reshape(ctx.input(2), [1, None]), routing)
    return ctx.op("Add", ctx.x, ctx.reshape(added, shape))
