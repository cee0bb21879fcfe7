from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.model.graph import Node
    from compatlint.repair.edit import Edit, Operand


# The positions of the weights and of their zero point.
_PLACES = {"MatMulInteger": (1, 3), "QLinearConv": (3, 5), "QLinearMatMul": (3, 5), "DequantizeLinear": (0, 2)}


def _shifted(edit: Edit, node: Node) -> list[Operand]:
    """The node's inputs. Only the difference of a weight and its zero point is ever used, and that stays."""
    weights, zero = _PLACES[node.op]
    require(edit.dtype(node.reads[weights]) == np.int8, "its weights are not int8")
    inputs: list[Operand] = [*node.inputs, *[None] * (zero + 1 - len(node.inputs))]
    like = edit.constant(node.reads[1]).shape if node.op == "DequantizeLinear" else ()
    for index in (weights, zero):
        signed = edit.constant(value) if (value := node.input(index)) else np.zeros(like, np.int8)
        inputs[index] = np.array(signed.astype(np.int16) + 128, np.uint8)
    return inputs


@replaces("MatMulInteger QLinearConv QLinearMatMul Conv MatMul Gemm")
def rewrite(edit: Edit) -> list[Operand]:
    """Stores int8 weights as uint8, with a zero point that is 128 higher."""
    if edit.node.op in _PLACES:
        return [*edit.again(*_shifted(edit, edit.node))]
    source = edit.input(1).producer
    require(source and source.op == "DequantizeLinear", "its weights are not quantised")
    assert source
    (weights,) = edit.add(source.proto, _shifted(edit, source), 1)
    return [*edit.again(edit.x, weights, *edit.node.inputs[2:])]
