from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.precision.half import OVERFLOWS_AT
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.editor.context import Operand, RewriteContext

_LIMIT = 3e4  # two such masks can still be added up


@replaces("Add Sub Mul Where", unsafe=True)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Brings constants that are too large for FP16 down to 30000."""
    inputs: list[Operand] = list(ctx.node.inputs)
    for index, value in enumerate(ctx.node.reads):
        array = ctx.editor.contents(value)
        if array is not None and array.dtype == np.float32:
            is_large = np.isfinite(array) & (np.abs(array) >= OVERFLOWS_AT)
            inputs[index] = np.where(is_large, array.clip(-_LIMIT, _LIMIT), array) if is_large.any() else value
    require(any(isinstance(each, np.ndarray) for each in inputs), "it reads no constant that is too large")
    return list(ctx.again(*inputs))
