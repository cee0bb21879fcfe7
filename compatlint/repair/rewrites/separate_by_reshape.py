from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _model_inputs(ctx: NodeFacts) -> list[Value]:
    return [value for value in ctx.node.reads if value in ctx.facts.model.graph.inputs]


def _preconditions(ctx: NodeFacts) -> None:
    if ctx.node.op == "Concat":
        require(_model_inputs(ctx) and not any(map(ctx.may_be_empty, _model_inputs(ctx))))
    if ctx.node.op == "Add":
        require(any(value.producer and value.producer.op == "Conv" for value in ctx.node.reads))


@replaces("MatMul Gemm Conv Pow Add Concat", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> Operand:
    """Puts a Reshape that changes nothing after the node, or before Add or Concat, so that two nodes are not fused.

        Before: Op(x)
        After:  Reshape(Op(x), same shape)

        Before: Add(Conv(x), y)
        After:  Add(Reshape(Conv(x)), Reshape(y))

        Before: Concat(c, input)
        After:  Concat(c, Reshape(input))

    Preconditions:
    - An Add reads a Conv.
    - A Concat reads an input of the model, which cannot be empty.
    """
    if ctx.node.op == "Concat":
        fed = _model_inputs(ctx)
        return ctx.again(*(ctx.op("Reshape", v, [0] * ctx.rank(v)) if v in fed else v for v in ctx.node.reads))[0]
    if ctx.node.op == "Add":
        return ctx.op("Add", *(ctx.reshape(v, [dim or 0 for dim in ctx.dims(v)]) for v in ctx.node.reads))
    return ctx.reshape(ctx.again()[0], [dim or 0 for dim in ctx.dims(ctx.y)])
