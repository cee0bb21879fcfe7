from __future__ import annotations

import numpy as np

from compatlint.model import operators
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_ALONG_AN_AXIS = {"ArgMax", "ArgMin", "LogSoftmax", "LpNormalization", "Softmax", "TopK"}


def _keeps_rows_apart(ctx: NodeFacts) -> bool:
    op, rank = ctx.node.op, ctx.rank(ctx.x)
    if op in _ALONG_AN_AXIS:
        return ctx.axis() != 0
    if op in operators.REDUCTIONS:
        axes = ctx.parameter("axes", 1, [])
        return bool(axes) and all(axis % rank for axis in axes)
    if op == "MatMul":
        return rank >= 2 and ctx.rank(ctx.input(1)) <= 2
    if op == "Gemm":
        bias = ctx.node.input(2)
        return not ctx.attribute("transA") and (not bias or ctx.dims(bias)[:-1] in ([], [1]))
    return len(ctx.node.writes) == 1  # a pool, but not one that gives indices into the whole batch


def _preconditions(ctx: NodeFacts) -> None:
    require(ctx.rank(ctx.x) > 0 and ctx.dims(ctx.x)[0] is None, "its first axis is never empty")
    require(_keeps_rows_apart(ctx), "it does not treat each row on its own")
    require(None not in ctx.dims(ctx.x)[1:], "more than its first axis is dynamic")


@replaces(
    " ".join([*_ALONG_AN_AXIS, *operators.REDUCTIONS, *operators.POOLS, "Gemm", "MatMul"]), requires=_preconditions
)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Appends a row so that the node never gets an empty tensor, and drops it from the result.

        Before: Op(x)
        After:  Op(Concat(x, row))[:-1]

    Preconditions:
    - The node treats each row of its first input on its own, and only that axis is dynamic.
    """
    row = np.ones([1, *ctx.sizes(ctx.x, 1)], ctx.dtype(ctx.x))
    return [ctx.slice(y, 0, 0, -1) for y in ctx.again(ctx.concat([ctx.x, row], 0), *ctx.node.inputs[1:])]
