from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import NotApplicableError, Rewrite, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.repair.draft import Draft
    from compatlint.repair.edit import Edit, Operand


_INTEGER_PRODUCTS = {"MatMulInteger": "MatMul", "ConvInteger": "Conv"}
_FUSED = {"QLinearMatMul": "MatMul", "QLinearConv": "Conv"}


def _apply(draft: Draft, node: Node) -> None:
    products = (
        [r for r in node.writes[0].readers if r.op in _INTEGER_PRODUCTS]
        if node.op == "DynamicQuantizeLinear"
        else [node]
    )
    require(products)
    for each in filter(draft.is_editable, products):
        if each.op in _FUSED:
            draft.replace(each, _fused)
            continue
        # ONNX Runtime's quantiser writes Mul(Cast(product), Mul(input scale, weight scale)).
        cast = _only_reader(each, "Cast")
        draft.replace(_only_reader(cast, "Mul"), lambda edit, each=each, cast=cast: _dynamic(edit, each, cast))  # type: ignore[misc]


def _only_reader(node: Node, op: str) -> Node:
    readers = node.writes[0].readers
    require(len(readers) == 1 and readers[0].op == op)
    return readers[0]


def _weights(edit: Edit, op: str, levels: Value, scale: Value, zero: Value | None) -> np.ndarray:
    array = edit.constant(levels).astype(np.float32)
    shape = [-1] + [1] * (array.ndim - 1) * (op == "Conv")
    centred = array - (edit.constant(zero).reshape(shape) if zero else 0)
    return centred.astype(np.float32) * edit.constant(scale).reshape(shape)


def _dynamic(edit: Edit, integer: Node, cast: Node) -> Operand:
    quantiser, op = integer.reads[0].producer, _INTEGER_PRODUCTS[integer.op]
    scales = next(value.producer for value in edit.node.reads if value.producer is not cast)
    if (
        not quantiser
        or quantiser.op != "DynamicQuantizeLinear"
        or not scales
        or quantiser.outputs[1] not in scales.reads
    ):
        raise NotApplicableError
    scale = next(value for value in scales.reads if value is not quantiser.outputs[1])
    return edit.op(
        op, quantiser.input(0), _weights(edit, op, integer.reads[1], scale, integer.input(3)), **integer.attributes
    )


def _fused(edit: Edit) -> Operand:
    op, (x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero) = _FUSED[edit.node.op], edit.node.reads[:8]
    operands: list[Operand] = [edit.op("DequantizeLinear", x, x_scale, x_zero), _weights(edit, op, w, w_scale, w_zero)]
    if bias := edit.node.input(8):
        operands.append((edit.constant(bias) * edit.constant(x_scale) * edit.constant(w_scale)).astype(np.float32))
    return edit.op("QuantizeLinear", edit.op(op, *operands, **edit.attributes), y_scale, y_zero)


rewrite = Rewrite(
    "Replaces integer products with float ones, which changes results by about the quantisation error.",
    _apply,
    lambda node, _: node is not None and node.op in (*_INTEGER_PRODUCTS, *_FUSED, "DynamicQuantizeLinear"),
    unsafe=True,
)
