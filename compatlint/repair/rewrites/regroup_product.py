from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NotApplicableError, replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Mul")
def rewrite(edit: Edit) -> Operand:
    """Turns x * (c * y) into (x * y) * c, the form of GELU that importers fuse correctly."""
    for x, scaled in itertools.permutations(edit.node.reads):
        if scaled.producer and scaled.producer.op == "Mul":
            for factor, y in itertools.permutations(scaled.producer.reads):
                if factor.is_constant and _is_moderate(edit.constant(factor)):
                    return edit.op("Mul", edit.op("Mul", x, y), factor)
    raise NotApplicableError


def _is_moderate(factor: np.ndarray) -> bool:
    """A factor far from 1 may be what keeps the product within the range of its type."""
    return bool(np.all((np.abs(factor) >= 0.1) & (np.abs(factor) <= 10)))
