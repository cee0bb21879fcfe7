from __future__ import annotations

import numpy as np

from compatlint.precision.half import OVERFLOWS_AT
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_LIMIT = 3e4  # two such masks can still be added up


def _preconditions(ctx: NodeFacts) -> None:
    constants = [ctx.facts.contents(value) for value in ctx.node.reads]
    require(
        any(_too_large(array).any() for array in constants if array is not None),
        "it reads no constant that is too large",
    )


@replaces("Add Sub Mul Where", unsafe=True, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Brings constants that are too large for FP16 down to 30000.

        Before: Op(x, c)
        After:  Op(x, clip(c, -30000, 30000))

    Preconditions:
    - The node reads a finite float32 constant that overflows FP16.
    """
    inputs: list[Operand] = list(ctx.node.inputs)
    for index, value in enumerate(ctx.node.reads):
        array = ctx.facts.contents(value)
        if array is not None and (is_large := _too_large(array)).any():
            inputs[index] = np.where(is_large, array.clip(-_LIMIT, _LIMIT), array)
    return list(ctx.again(*inputs))


def _too_large(array: np.ndarray) -> np.ndarray:
    if array.dtype != np.float32:
        return np.zeros((), bool)
    return np.isfinite(array) & (np.abs(array) >= OVERFLOWS_AT)
