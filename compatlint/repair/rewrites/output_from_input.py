from __future__ import annotations

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def has_an_element(ctx: NodeFacts, value: Value) -> bool:
    """Whether the value is a tensor of numbers or booleans that cannot be empty."""
    known = ctx.facts.plan.first.type(value)
    if known.kind != "tensor" or known.shape is None or 0 in known.shape:
        return False
    return ctx.dtype(value).kind in "biuf" and not ctx.may_be_empty(value)


def zero_from(ctx: RewriteContext, source: Value) -> Operand:
    """Computes a float32 zero of shape [1, 1] from a tensor: no element, not even a NaN, is greater than itself."""
    first = ctx.cast(ctx.slice(ctx.op("Reshape", source, [1, -1]), 1, 0, 1), np.float32)
    return ctx.cast(ctx.op("Greater", first, first), np.float32)


def plus_zero(ctx: RewriteContext, x: Operand, dtype: np.dtype, zero: Operand) -> Operand:
    """Adds a float32 zero to a tensor of any type. A constant of a type that Add lacks is stored in a wider one."""
    working = np.dtype(np.float32) if dtype.kind == "b" or (dtype.kind != "f" and dtype.itemsize < 4) else dtype
    if working != dtype:
        x = x.astype(working) if isinstance(x, np.ndarray) else ctx.cast(x, working)
    if dtype.kind == "b":
        return ctx.op("Greater", x, zero)
    total = ctx.op("Add", x, zero if working == np.float32 else ctx.cast(zero, working))
    return total if working == dtype else ctx.cast(total, dtype)


def _sources(ctx: NodeFacts) -> list[Value]:
    return [value for value in ctx.facts.model.graph.inputs if has_an_element(ctx, value)]


def _preconditions(ctx: NodeFacts) -> None:
    require(len(ctx.node.writes) == 1 and ctx.y.is_output and not ctx.node.graph.owner)
    ctx.require_constant(ctx.y)
    require(has_an_element(ctx, ctx.y), "it is empty, or does not hold numbers")
    require(_sources(ctx), "every input of the model may be empty")


@replaces(lambda node, static: static.issuperset(node.writes), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Adds to a constant output a zero that is computed from an input, so that no importer folds it away.

        Before: out = constant
        After:  out = constant + float(x[0] > x[0])

    Preconditions:
    - The node's only result is an output of the model, holds numbers or booleans, and is the same for every input.
    - Neither that result nor some input of the model can be empty.
    """
    array = ctx.constant(ctx.y)
    total = plus_zero(ctx, np.atleast_2d(array), array.dtype, zero_from(ctx, _sources(ctx)[0]))
    return total if array.ndim >= 2 else ctx.op("Reshape", total, list(array.shape))
