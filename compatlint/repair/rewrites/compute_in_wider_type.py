from __future__ import annotations

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

# For these, the low bits of the result follow from the low bits of the operands, or nothing is computed at all.
_ON_ALL_INPUTS = operators.ARITHMETIC - {"Div", "Mod"} | operators.ORDERING | {"MatMul"}
_ON_FIRST_INPUT = {
    "Relu",
    "ArgMax",
    "ArgMin",
    "ReduceMax",
    "ReduceMin",
    "ReduceSum",
    "CumSum",
    "TopK",
    "Tile",
    "NonZero",
}


def _data(node: Node) -> list[int]:
    """The positions of the inputs that are computed on."""
    if node.op in _ON_FIRST_INPUT:
        return [0]
    return [k for k, value in enumerate(node.inputs) if value and (k > 0 or node.op != "Where")]


def _preconditions(ctx: NodeFacts) -> None:
    narrow = ctx.dtype(ctx.input(_data(ctx.node)[0]))
    require(narrow.kind in "biu" and narrow not in (np.int32, np.int64, np.uint64), "its type has no wider one")


@replaces(_ON_ALL_INPUTS | _ON_FIRST_INPUT | {"Where"}, requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Computes on booleans and narrow integers as int32 or int64, and casts back.

        Before: Op(a, b)
        After:  Cast(Op(Cast(a, int32), Cast(b, int32)), type of a)

    Preconditions:
    - The data are booleans, or integers of a type that int32 or int64 can hold.
    """
    node, data = ctx.node, _data(ctx.node)
    narrow = ctx.dtype(ctx.input(data[0]))
    wide = np.int32 if np.can_cast(narrow, np.int32) else np.int64
    results = ctx.again(*(ctx.cast(value, wide) if k in data else value for k, value in enumerate(node.inputs)))
    is_verdict = node.op in operators.COMPARISONS
    return [
        ctx.cast(new, narrow) if old and not is_verdict and ctx.dtype(old) == narrow else new
        for old, new in zip(node.outputs, results, strict=True)
    ]
