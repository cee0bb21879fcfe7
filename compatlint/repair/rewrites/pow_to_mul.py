from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


@replaces("Pow")
def rewrite(edit: Edit) -> Operand:
    """Replaces a small power with multiplications, Sqrt or Reciprocal."""
    exponent = edit.constant(edit.input(1))
    require(exponent.size == 1 and exponent.ndim <= edit.rank(edit.x))
    power = exponent.item()
    require(abs(power) in (0.5, 1, 2, 3, 4), f"its exponent is {power:g}")
    require(edit.dtype(edit.x).kind == "f" or power >= 1, "it takes a root or a reciprocal of integers")
    factors = [edit.op("Sqrt", edit.x)] if abs(power) == 0.5 else [edit.resolve(edit.x)] * int(abs(power))
    y = reduce(lambda a, b: edit.op("Mul", a, b), factors)
    return y if power > 0 else edit.op("Reciprocal", y)
