from __future__ import annotations

import math

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import product, replaces, require

_WORTH_SAVING = 1 << 14  # elements; a smaller constant costs less than two more nodes


def _operands(ctx: NodeFacts) -> tuple[Value, Value]:
    """The computed operand and the constant one."""
    x, constant = sorted(ctx.node.reads, key=ctx.facts.is_fixed)
    require(ctx.facts.is_fixed(constant) and not ctx.facts.is_fixed(x) and ctx.same_shape(x, ctx.y))
    require(x is ctx.x or ctx.node.op in ("Add", "Mul"))
    return x, constant


def _matrix(ctx: NodeFacts) -> list[int | None]:
    """The shape of the result with the constant's axes merged into one, and those before them into another."""
    dims, own = ctx.dims(ctx.y), ctx.sizes(_operands(ctx)[1])
    while own[:1] == [1]:
        del own[0]
    require(own and len(dims) > 2 and dims[-len(own) :] == own)
    return [product(dims[: -len(own)]), math.prod(own)]


def _preconditions(ctx: NodeFacts) -> None:
    rows, _ = _matrix(ctx)
    require(rows is None or (rows > 1 and math.prod(ctx.sizes(ctx.y)) >= _WORTH_SAVING))
    ctx.require_reshapable(ctx.dims(ctx.y))


@replaces("Add Sub Mul Div", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Turns a broadcast along the last axes into one along the channels of a matrix, so no constant is repeated.

        Before: Op(x[N, T, C], c[C])
        After:  Reshape(Op(Reshape(x, [N * T, C]), c[1, C]), [N, T, C])

    Preconditions:
    - One operand is computed and has the result's shape, of three or more axes. In Sub and Div it comes first.
    - The other is a constant with the sizes of the last axes.
    - The result has one dynamic dimension, or else at least 2^14 elements.
    """
    x, constant = _operands(ctx)
    (y,) = ctx.again(ctx.reshape(x, _matrix(ctx)), ctx.constant(constant).reshape(1, -1))
    return ctx.reshape(y, ctx.dims(ctx.y))
