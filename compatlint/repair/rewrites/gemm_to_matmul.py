from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import replaces

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


@replaces("Gemm")
def rewrite(edit: Edit) -> Operand:
    """Replaces Gemm with MatMul and Add."""

    def operand(value: Value, is_transposed: bool, scale: float) -> Operand:
        if edit.draft.is_fixed(value):
            array = edit.constant(value)
            return ((array.T if is_transposed else array) * scale).astype(array.dtype)
        turned = edit.transpose(value, [1, 0]) if is_transposed else value
        return turned if scale == 1 else edit.op("Mul", turned, scale)

    a = operand(edit.x, edit.attribute("transA"), 1)
    y = edit.op("MatMul", a, operand(edit.input(1), edit.attribute("transB"), edit.attribute("alpha")))
    bias, beta = edit.node.input(2), edit.attribute("beta")
    return edit.op("Add", y, operand(bias, False, beta)) if bias and beta else y
