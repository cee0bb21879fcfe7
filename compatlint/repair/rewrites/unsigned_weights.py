from __future__ import annotations

import numpy as np

from compatlint.model.graph import Node
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import NotApplicableError, replaces, require

# The positions of the weights and of their zero point.
_PLACES = {"MatMulInteger": (1, 3), "QLinearConv": (3, 5), "QLinearMatMul": (3, 5), "DequantizeLinear": (0, 2)}


def _shifted(ctx: RewriteContext, node: Node) -> list[Operand]:
    """The node's inputs. Only the difference of a weight and its zero point is ever used, and that stays."""
    weights, zero = _PLACES[node.op]
    inputs: list[Operand] = [*node.inputs, *[None] * (zero + 1 - len(node.inputs))]
    like = ctx.constant(node.reads[1]).shape if node.op == "DequantizeLinear" else ()
    for index in (weights, zero):
        signed = ctx.constant(value) if (value := node.input(index)) else np.zeros(like, np.int8)
        inputs[index] = np.array(signed.astype(np.int16) + 128, np.uint8)
    return inputs


def _preconditions(ctx: NodeFacts) -> None:
    node = ctx.node if ctx.node.op in _PLACES else ctx.input(1).producer
    if not node or (node is not ctx.node and node.op != "DequantizeLinear"):
        raise NotApplicableError("its weights are not quantised")
    weights, zero = _PLACES[node.op]
    require(ctx.dtype(node.reads[weights]) == np.int8, "its weights are not int8")
    ctx.require_constant(node.input(weights), node.input(zero))


@replaces("MatMulInteger QLinearConv QLinearMatMul Conv MatMul Gemm", requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Stores int8 weights as uint8, with a zero point that is 128 higher.

        Before: Op(x, int8 w, int8 zero)
        After:  Op(x, uint8(w + 128), uint8(zero + 128))

    Preconditions:
    - The weights are int8 constants, which the node reads directly or through a DequantizeLinear.
    - Their zero point is constant.
    """
    if ctx.node.op in _PLACES:
        return [*ctx.again(*_shifted(ctx, ctx.node))]
    source = ctx.input(1).producer
    assert source
    (weights,) = ctx.add(source.proto, _shifted(ctx, source), 1)
    return [*ctx.again(ctx.x, weights, *ctx.node.inputs[2:])]
