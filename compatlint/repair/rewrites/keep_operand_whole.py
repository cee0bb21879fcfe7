from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_REDUCING = operators.REDUCTIONS | {"GlobalAveragePool", "GlobalMaxPool"}
# For each operator, the operators before it that optimisers merge it with.
_MERGED_WITH = {
    **dict.fromkeys(["Add", "BatchNormalization", "Div", "PRelu", "Sub"], _REDUCING),
    "AveragePool": {"DequantizeLinear", "Pad"},
    "Concat": {"Conv"},
    "Gemm": {"Transpose"},
    "MatMul": {"Div", "Mul", "Transpose"},
    "MaxPool": {"Pad"},
    "Mul": {"Add", "Div", "Sub", *_REDUCING},
    "ReduceMean": {"Pow"},
}


def _merged(ctx: NodeFacts) -> list[Value]:
    return [value for value in ctx.node.reads if value.producer and value.producer.op in _MERGED_WITH[ctx.node.op]]


def _preconditions(ctx: NodeFacts) -> None:
    require(_merged(ctx), "no operand comes from a node that it could be merged with")
    require(ctx.dtype(ctx.x).kind == "f" or ctx.opset >= 12, "Max takes no integers at this opset")


@replaces(" ".join(_MERGED_WITH), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Passes an operand through Max(x, x), so that no optimiser merges the node with the one before it.

        Before: (a + b) * c
        After:  Max(a + b, a + b) * c

    An optimiser would remove an Identity or a Reshape first.

    Preconditions:
    - An operand comes from a node that optimisers merge with this one.
    - The operands are floats, or the opset is 12 or later.
    """
    merged = _merged(ctx)
    return [*ctx.again(*(ctx.op("Max", value, value) if value in merged else value for value in ctx.node.inputs))]
