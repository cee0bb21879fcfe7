from __future__ import annotations

from functools import partial

import numpy as np

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_nodes, require

_INTEGER_PRODUCTS = {"MatMulInteger": "MatMul", "ConvInteger": "Conv"}
_FUSED = {"QLinearMatMul": "MatMul", "QLinearConv": "Conv"}


def _products(node: Node) -> list[Node]:
    if node.op != "DynamicQuantizeLinear":
        return [node]
    return [reader for reader in node.writes[0].readers if reader.op in _INTEGER_PRODUCTS]


def _only_reader(node: Node, op: str) -> Node:
    readers = node.writes[0].readers
    require(len(readers) == 1 and readers[0].op == op)
    return readers[0]


def _weights(ctx: NodeFacts, op: str, levels: Value, scale: Value, zero: Value | None) -> np.ndarray:
    array = ctx.constant(levels).astype(np.float32)
    shape = [-1] + [1] * (array.ndim - 1) if op == "Conv" else [-1]
    centred = array - (ctx.constant(zero).reshape(shape) if zero else 0)
    return centred.astype(np.float32) * ctx.constant(scale).reshape(shape)


def _dynamic(ctx: RewriteContext, integer: Node, cast: Node) -> Operand:
    quantiser, op = integer.reads[0].producer, _INTEGER_PRODUCTS[integer.op]
    scales = next(value.producer for value in ctx.node.reads if value.producer is not cast)
    if (
        not quantiser
        or quantiser.op != "DynamicQuantizeLinear"
        or not scales
        or quantiser.outputs[1] not in scales.reads
    ):
        raise NotApplicableError
    scale = next(value for value in scales.reads if value is not quantiser.outputs[1])
    return ctx.op(
        op, quantiser.input(0), _weights(ctx, op, integer.reads[1], scale, integer.input(3)), **integer.attributes
    )


def _fused(ctx: RewriteContext) -> Operand:
    op, (x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero) = _FUSED[ctx.node.op], ctx.node.reads[:8]
    operands: list[Operand] = [ctx.op("DequantizeLinear", x, x_scale, x_zero), _weights(ctx, op, w, w_scale, w_zero)]
    if bias := ctx.node.input(8):
        operands.append((ctx.constant(bias) * ctx.constant(x_scale) * ctx.constant(w_scale)).astype(np.float32))
    return ctx.op("QuantizeLinear", ctx.op(op, *operands, **ctx.attributes), y_scale, y_zero)


def _preconditions(ctx: NodeFacts) -> None:
    require(_products(ctx.node))
    for each in _products(ctx.node):
        if each.op in _FUSED:
            ctx.require_constant(*each.reads[3:6])
        else:
            _only_reader(_only_reader(each, "Cast"), "Mul")
            ctx.require_constant(each.input(1), each.input(3))


@changes_nodes(" ".join([*_INTEGER_PRODUCTS, *_FUSED, "DynamicQuantizeLinear"]), unsafe=True, requires=_preconditions)
def rewrite(editor: GraphEditor, node: Node) -> None:
    """Replaces integer products with float ones, which changes results by about the quantisation error.

        Before: Cast(MatMulInteger(DynamicQuantizeLinear(x), w)) * scales
        After:  MatMul(x, (w - zero) * scale)

        Before: QLinearConv(x, w)
        After:  QuantizeLinear(Conv(DequantizeLinear(x), (w - zero) * scale))

    Preconditions:
    - The weights, their scale and their zero point are constants.
    - An integer product is followed by a Cast and a Mul, as ONNX Runtime's quantiser writes it.
    """
    for each in filter(editor.is_editable, _products(node)):
        if each.op in _FUSED:
            editor.replace(each, _fused)
            continue
        # ONNX Runtime's quantiser writes Mul(Cast(product), Mul(input scale, weight scale)).
        cast = _only_reader(each, "Cast")
        editor.replace(_only_reader(cast, "Mul"), partial(_dynamic, integer=each, cast=cast))
