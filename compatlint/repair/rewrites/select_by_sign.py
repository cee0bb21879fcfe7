from __future__ import annotations

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NotApplicableError, replaces, require

# Each as `first > second`: whether to swap its operands for that, and whether it is then the opposite.
_AS_GREATER = {
    "Greater": (False, False),
    "Less": (True, False),
    "LessOrEqual": (False, True),
    "GreaterOrEqual": (True, True),
}


def _comparison(ctx: NodeFacts, condition: Value) -> Node:
    """Looks past casts between booleans, and past a Reshape of a single value."""
    while (node := condition.producer) and node.op not in _AS_GREATER:
        is_single = node.op == "Reshape" and set(ctx.dims(condition)) <= {1}
        if not (is_single or node.op in ("Cast", "Identity")) or ctx.dtype(node.reads[0]).kind != "b":
            break
        condition = node.reads[0]
    if not node or node.op not in _AS_GREATER:
        raise NotApplicableError("it follows no comparison")
    return node


def _preconditions(ctx: NodeFacts) -> None:
    comparison, dtype = _comparison(ctx, ctx.x), ctx.dtype(ctx.y)
    require(dtype.kind == "f" and ctx.dtype(comparison.reads[0]) == dtype, "it does not compare what it selects")
    ranks = map(ctx.rank, (comparison.writes[0], ctx.input(1), ctx.input(2)))
    require(ctx.rank(ctx.y) == max(ranks), "its condition was reshaped to another rank")
    for value in (*comparison.reads, ctx.input(1), ctx.input(2)):
        ctx.assume_finite(value, "branches or in what it compares")


@replaces("Where", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Selects by the sign of the difference of what was compared, so that no boolean is needed.

        Before: Where(a > b, x, y)
        After:  x * m + y * (1 - m), with m = Relu(Sign(a - b))

    Preconditions:
    - The condition compares floats of the type that is selected, and keeps its rank.
    - a, b, x and y are finite, which is an assumption where bounds do not show it.
    """
    comparison = _comparison(ctx, ctx.x)
    is_swapped, is_opposite = _AS_GREATER[comparison.op]
    greater = ctx.op("Relu", ctx.op("Sign", ctx.op("Sub", *comparison.reads[:: -1 if is_swapped else 1])))
    masks = [greater, ctx.op("Sub", 1, greater)][:: -1 if is_opposite else 1]
    return ctx.op("Add", ctx.op("Mul", ctx.input(1), masks[0]), ctx.op("Mul", ctx.input(2), masks[1]))
