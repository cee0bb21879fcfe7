from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.rewrite import replaces


@replaces("Gemm")
def rewrite(ctx: RewriteContext) -> Operand:
    """Replaces Gemm with MatMul and Add.

        Before: Gemm(a, b, c)
        After:  MatMul(a, alpha * b) + beta * c

    transA and transB become a Transpose, or are applied to the constant.

    Preconditions: none.
    """

    def operand(value: Value, is_transposed: bool, scale: float) -> Operand:
        if ctx.facts.is_fixed(value):
            array = ctx.constant(value)
            return ((array.T if is_transposed else array) * scale).astype(array.dtype)
        turned = ctx.transpose(value, [1, 0]) if is_transposed else value
        return turned if scale == 1 else ctx.op("Mul", turned, scale)

    a = operand(ctx.x, ctx.attribute("transA"), 1)
    y = ctx.op("MatMul", a, operand(ctx.input(1), ctx.attribute("transB"), ctx.attribute("alpha")))
    bias, beta = ctx.node.input(2), ctx.attribute("beta")
    return ctx.op("Add", y, operand(bias, False, beta)) if bias and beta else y
