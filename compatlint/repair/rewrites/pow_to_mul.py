from __future__ import annotations

from functools import reduce

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _preconditions(ctx: NodeFacts) -> None:
    exponent = ctx.constant(ctx.input(1))
    require(exponent.size == 1 and exponent.ndim <= ctx.rank(ctx.x))
    power = exponent.item()
    require(abs(power) in (0.5, 1, 2, 3, 4), f"its exponent is {power:g}")
    require(ctx.dtype(ctx.x).kind == "f" or power >= 1, "it takes a root or a reciprocal of integers")


@replaces("Pow", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces a small power with multiplications, Sqrt or Reciprocal.

        Before: Pow(x, 3), Pow(x, -0.5)
        After:  x * x * x, Reciprocal(Sqrt(x))

    Preconditions:
    - The exponent is one constant: 0.5, 1, 2, 3 or 4, or the negative of one.
    - For integers, it is at least 1.
    """
    exponent = ctx.constant(ctx.input(1))
    power = exponent.item()
    factors = [ctx.op("Sqrt", ctx.x)] if abs(power) == 0.5 else [ctx.resolve(ctx.x)] * int(abs(power))
    y = reduce(lambda a, b: ctx.op("Mul", a, b), factors)
    return y if power > 0 else ctx.op("Reciprocal", y)
