from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_ONE, _TOP = np.array(1, np.float32), np.array(255, np.float32)


@replaces("DynamicQuantizeLinear")
def rewrite(edit: Edit) -> list[Operand]:
    """Finds the scale and the zero point of a dynamic quantisation with float arithmetic."""
    high, depth = (edit.op("Relu", edit.op("ReduceMax", side)) for side in (edit.x, edit.op("Neg", edit.x)))
    span = edit.op("Add", high, depth)
    # The standard's own definition divides by zero when the input is all zeros. Runtimes then take a scale of 1.
    is_blank = edit.op("Add", edit.op("Neg", edit.op("Sign", span)), _ONE)
    scale = edit.op("Add", edit.op("Div", span, _TOP), is_blank)
    zero = edit.op("Round", edit.op("Div", depth, scale))
    levels = edit.op("Add", edit.op("Round", edit.op("Div", edit.x, scale)), zero)
    # Round changes nothing here. It shows that the Cast has no fraction to drop, which not every runtime does.
    clipped = edit.op("Round", edit.op("Min", edit.op("Relu", levels), _TOP))
    # Importers without scalars fail on a Reshape to no axes, and cope with a reduction.
    scale, zero = (edit.op("ReduceMax", number, keepdims=0) for number in (scale, edit.cast(zero, np.int32)))
    return [edit.cast(clipped, np.uint8), scale, edit.cast(zero, np.uint8)]
