from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NotApplicableError, replaces

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext


@replaces("Mul")
def rewrite(ctx: RewriteContext) -> Operand:
    """Turns x * (c * y) into (x * y) * c, the form of GELU that importers fuse correctly."""
    for x, scaled in itertools.permutations(ctx.node.reads):
        if scaled.producer and scaled.producer.op == "Mul":
            for factor, y in itertools.permutations(scaled.producer.reads):
                if factor.is_constant and _is_moderate(ctx.constant(factor)):
                    return ctx.op("Mul", ctx.op("Mul", x, y), factor)
    raise NotApplicableError


def _is_moderate(factor: np.ndarray) -> bool:
    """A factor far from 1 may be what keeps the product within the range of its type."""
    return bool(np.all((np.abs(factor) >= 0.1) & (np.abs(factor) <= 10)))
