from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.truncate_before_cast import truncated

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


_LOGIC = "And Or Xor Not"
_KEEPS_TYPE = (
    "Add Sub Mul Div MatMul Pow Max Min Neg Abs ReduceSum ReduceMax ReduceMin CumSum "
    "Gather GatherND Expand Tile Concat Slice"
)
_SECOND_IS_PARAMETER = (
    "ReduceSum",
    "ReduceMax",
    "ReduceMin",
    "CumSum",
    "Gather",
    "GatherND",
    "Expand",
    "Tile",
    "Slice",
)

# Runtimes divide by multiplying with the reciprocal, and 41 * (1 / 41) falls short of 1. The nudge makes up for that,
# and lifts no other quotient to a whole number while the dividend has at most this many binary digits.
_NUDGE, _NUDGED_DIGITS = 1 + 2**-22, 21


@replaces(f"{_LOGIC} {_KEEPS_TYPE} Equal Greater Less GreaterOrEqual LessOrEqual Where")
def rewrite(edit: Edit) -> Operand:
    """Computes on booleans, and on integers that are small enough to be exact, as floats."""
    op = edit.node.op
    data = edit.node.reads[:1] if op in _SECOND_IS_PARAMETER else edit.node.reads[op == "Where" :]
    require(any(edit.dtype(value).kind != "f" for value in data))
    working = edit.dtype(edit.y) if edit.dtype(edit.y).kind == "f" else np.dtype(np.float32)
    # Sums of bytes wrap around, and floats do not.
    require(edit.dtype(edit.y).kind not in "iu" or edit.dtype(edit.y).itemsize >= 4, "its narrow integers wrap around")
    is_comparison = op.startswith(("Equal", "Greater", "Less"))
    digits = np.finfo(working).nmant + 1
    # Rounding keeps the order of numbers, so a comparison is right if either side is exact.
    integers = [value for value in (*data, edit.y) if edit.dtype(value).kind in "iu"]
    if not (any if is_comparison and integers else all)(edit.bounds(value).peak < 2**digits for value in integers):
        digits = _NUDGED_DIGITS if op == "Div" else digits
        edit.assume(f"its integers lie between -2^{digits} and 2^{digits}")

    def as_float(value: Value) -> Operand:
        if edit.dtype(value) == working:
            return value
        return edit.constant(value).astype(working) if edit.draft.is_fixed(value) else edit.cast(value, working)

    operands = [as_float(value) if value and value in data else value for value in edit.node.inputs]
    y: Operand
    if op == "Not":
        y = edit.op("Add", edit.op("Neg", operands[0]), np.ones((), working))
    elif op == "Xor":
        y = edit.op("Abs", edit.op("Sub", *operands))
    elif op in ("And", "Or"):
        y = edit.op("Mul" if op == "And" else "Max", *operands)
    else:
        (y,) = edit.again(*operands)
    if op == "Div":
        is_nudged = edit.bounds(edit.x).peak < 2**_NUDGED_DIGITS or edit.assumptions
        y = edit.op("Mul", y, np.array(_NUDGE, working)) if is_nudged else y
        y = truncated(edit, y, may_be_negative=any(edit.bounds(value).low < 0 for value in data))
    return y if is_comparison or edit.dtype(edit.y) == working else edit.cast(y, edit.dtype(edit.y))
