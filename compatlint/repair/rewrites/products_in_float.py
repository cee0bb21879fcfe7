from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


_LARGEST_EXACT = 1 << 24
_SPAN = 255  # no byte is further than this from its zero point


@replaces("MatMulInteger ConvInteger")
def rewrite(edit: Edit) -> Operand:
    """Multiplies 8-bit integers as floats: the same values, without the speed of int8.

    That is exact while no sum can pass 2^24, which the weights or the length of a row must show.
    """
    is_conv, weights, zero = edit.node.op == "ConvInteger", edit.input(1), edit.node.input(3)
    require(all(edit.rank(point) == 0 or edit.sizes(point) == [1] for point in edit.node.inputs[2:3] if point))
    second: Operand
    if edit.draft.is_fixed(weights) and (zero is None or edit.draft.is_fixed(zero)):
        second = _centred_weights(edit, weights, zero)
        columns = second.reshape(len(second), -1).T if is_conv else second
        # The inputs span 255 around zero, so the positive and the negative weights cannot both count in full.
        largest = _SPAN * max(side.clip(0).sum(-min(2, side.ndim), np.float64).max() for side in (columns, -columns))
    else:
        require(not is_conv, "its weights are computed")
        second, largest = _centred(edit, weights, zero), _SPAN * _SPAN * edit.size(edit.x, -1)
    if largest > _LARGEST_EXACT:
        edit.assume("its sums stay below 2^24")
    first = _centred(edit, edit.x, edit.node.input(2))
    product = edit.op("Conv" if is_conv else "MatMul", first, second, **edit.attributes)
    return edit.cast(edit.op("Round", product), np.int32)  # a Winograd convolution gives no whole numbers


def _centred_weights(edit: Edit, weights: Value, zero: Value | None) -> np.ndarray:
    levels = edit.constant(weights).astype(np.float32)
    offsets = edit.constant(zero).astype(np.float32) if zero else np.float32(0)
    return levels - (offsets.reshape([-1] + [1] * (levels.ndim - 1)) if edit.node.op == "ConvInteger" else offsets)


def _centred(edit: Edit, levels: Value, zero: Value | None) -> Operand:
    x = edit.cast(levels, np.float32)
    if zero is None:
        return x
    is_fixed = edit.draft.is_fixed(zero)
    return edit.op("Sub", x, edit.constant(zero).astype(np.float32) if is_fixed else edit.cast(zero, np.float32))
