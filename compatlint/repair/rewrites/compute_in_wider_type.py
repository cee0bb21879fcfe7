from __future__ import annotations

import numpy as np

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

# For these, the low bits of the result follow from the low bits of the operands, or nothing is computed at all.
_ON_ALL_INPUTS = "Add Sub Mul Neg Abs Max Min Clip Equal Greater Less GreaterOrEqual LessOrEqual MatMul"
_ON_FIRST_INPUT = "Relu ArgMax ArgMin ReduceMax ReduceMin ReduceSum CumSum TopK Tile NonZero"


def _preconditions(ctx: NodeFacts) -> None:
    node = ctx.node
    is_on_all = node.op in _ON_ALL_INPUTS.split()
    data = [k for k, value in enumerate(node.inputs) if value and (k > 0 if node.op == "Where" else is_on_all or not k)]
    narrow = ctx.dtype(ctx.input(data[0]))
    require(narrow.kind in "biu" and narrow not in (np.int32, np.int64, np.uint64), "its type has no wider one")


@replaces(f"{_ON_ALL_INPUTS} {_ON_FIRST_INPUT} Where", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Computes on booleans and narrow integers as int32 or int64, and casts back.

        Before: Op(a, b)
        After:  Cast(Op(Cast(a, int32), Cast(b, int32)), type of a)

    Preconditions:
    - The data are booleans, or integers of a type that int32 or int64 can hold.
    """
    node = ctx.node
    is_on_all = node.op in _ON_ALL_INPUTS.split()
    data = [k for k, value in enumerate(node.inputs) if value and (k > 0 if node.op == "Where" else is_on_all or not k)]
    narrow = ctx.dtype(ctx.input(data[0]))
    wide = np.int32 if np.can_cast(narrow, np.int32) else np.int64
    results = ctx.again(*(ctx.cast(value, wide) if k in data else value for k, value in enumerate(node.inputs)))
    is_verdict = node.op.startswith(("Equal", "Greater", "Less"))
    return [
        ctx.cast(new, narrow) if old and not is_verdict and ctx.dtype(old) == narrow else new
        for old, new in zip(node.outputs, results, strict=True)
    ]
