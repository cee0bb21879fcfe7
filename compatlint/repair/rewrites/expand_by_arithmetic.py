from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NeedsSizesError, product, replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    dtype = ctx.dtype(ctx.x)
    require(dtype.kind in "fi", f"it repeats {dtype.name} values")
    ctx.require_known_broadcast(ctx.x)
    dims = ctx.dims(ctx.y)
    own = [1] * (len(dims) - ctx.rank(ctx.x)) + ctx.dims(ctx.x)
    grown = [want if have == 1 else 1 for have, want in zip(own, dims, strict=True)]
    if None in grown[1:]:
        raise NeedsSizesError
    if grown[:1] == [None]:
        _source_of_batch(ctx)


def _source_of_batch(ctx: NodeFacts) -> Value:
    """An input that has the result's batch, and at least one element for each sample."""
    for value in (value for value in ctx.facts.model.graph.inputs if value.declared.shape):
        is_static = None not in ctx.dims(value)[1:]
        if ctx.facts.plan.same_size(value, 0, ctx.y, 0) and (is_static or not ctx.may_be_empty(value)):
            return value
    raise NeedsSizesError


@replaces("Expand", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Expand with a multiplication by ones; a dynamic batch is taken from the tensor that it came from.

        Before: Expand(x, shape)
        After:  x * ones(shape)

    Preconditions:
    - The input is a float or a signed integer.
    - Each axis that grows has a static size, or is the batch of one of the model's inputs.
    """
    dims, dtype = ctx.dims(ctx.y), ctx.dtype(ctx.x)
    own = [1] * (len(dims) - ctx.rank(ctx.x)) + ctx.dims(ctx.x)
    grown = [want if have == 1 else 1 for have, want in zip(own, dims, strict=True)]
    ones = np.ones([size or 1 for size in grown], dtype)
    if grown[:1] != [None]:
        return ctx.op("Mul", ctx.x, ones) if ones.size > 1 or len(dims) > ctx.rank(ctx.x) else ctx.x
    is_fixed = ctx.facts.is_fixed(ctx.x)
    spread = ctx.constant(ctx.x) * ones if is_fixed else ctx.op("Mul", ctx.x, ones)
    return ctx.op("Add", _zeros_for_batch(ctx, len(dims)), spread)


def _zeros_for_batch(ctx: RewriteContext, rank: int) -> Operand:
    """Zeros of shape (batch, 1, ...): no element of an input, not even a NaN, is greater than itself."""
    source = _source_of_batch(ctx)
    column: Operand = ctx.slice(ctx.op("Reshape", source, [0, product(ctx.dims(source)[1:]) or -1]), 1, 0, 1)
    if ctx.dtype(source) != np.float32:
        column = ctx.cast(column, np.float32)
    zeros = ctx.cast(ctx.op("Greater", column, column), ctx.dtype(ctx.x))
    return ctx.reshape(zeros, [0] + [1] * (rank - 1))
