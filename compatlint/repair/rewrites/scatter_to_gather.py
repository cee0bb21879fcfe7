from __future__ import annotations

import math

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.flat_gather import flat_positions, require_fixed_positions

_MAX_REPEATS = 32


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.attribute("reduction") == "add", "it does not add")
    require_fixed_positions(ctx)


@replaces("ScatterND ScatterElements", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a scatter that adds at constant indices by gathering, for each element, its update or a zero.

        Before: Scatter(x, indices, u, reduction="add")
        After:  x + Gather(Concat(u, 0), sources) + ...

    Preconditions:
    - The node adds, its data has a static shape, and its indices are constant.
    - It adds to no element more than 32 times.
    """
    shape, places = ctx.sizes(ctx.x), flat_positions(ctx).reshape(-1)
    require(np.bincount(places).max(initial=0) <= _MAX_REPEATS, f"it adds to one place over {_MAX_REPEATS} times")
    updates = ctx.concat([ctx.reshape(ctx.input(2), [1, None]), np.zeros((1, 1), ctx.dtype(ctx.x))], 1)
    y: Operand = ctx.x
    waiting = np.arange(places.size)
    while waiting.size:
        targets, first = np.unique(places[waiting], return_index=True)
        sources = np.full(math.prod(shape), places.size)
        sources[targets] = waiting[first]
        y = ctx.op("Add", y, ctx.reshape(ctx.op("Gather", updates, sources.tolist(), axis=1), shape))
        waiting = np.delete(waiting, first)
    return y
