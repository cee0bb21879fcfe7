from __future__ import annotations

import itertools

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NotApplicableError, replaces


def _preconditions(ctx: NodeFacts) -> None:
    _factors(ctx)


@replaces("Mul", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Turns x * (c * y) into (x * y) * c, the form of GELU that importers fuse correctly.

        Before: x * (c * y)
        After:  (x * y) * c

    Preconditions:
    - c is a constant whose magnitude lies between 0.1 and 10.
    """
    x, y, factor = _factors(ctx)
    return ctx.op("Mul", ctx.op("Mul", x, y), factor)


def _factors(ctx: NodeFacts) -> tuple[Value, Value, Value]:
    for x, scaled in itertools.permutations(ctx.node.reads):
        if scaled.producer and scaled.producer.op == "Mul":
            for factor, y in itertools.permutations(scaled.producer.reads):
                if factor.is_constant and _is_moderate(ctx.constant(factor)):
                    return x, y, factor
    raise NotApplicableError


def _is_moderate(factor: np.ndarray) -> bool:
    """A factor far from 1 may be what keeps the product within the range of its type."""
    return bool(np.all((np.abs(factor) >= 0.1) & (np.abs(factor) <= 10)))
