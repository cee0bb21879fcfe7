"""Keeps ONNX Runtime's 8-bit products exact.

On x86 without VNNI it multiplies by signed bytes with an instruction that saturates, and is then off by as much as a
fifth. Unsigned bytes take an exact path, and adding 128 to a factor and to its zero point changes nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes

# For each operator, the positions of its factors, each with that of its zero point. The weights come last.
_FACTORS = {
    "MatMulInteger": ((0, 2), (1, 3)),
    "ConvInteger": ((0, 2), (1, 3)),
    "QLinearMatMul": ((3, 5),),
    "QLinearConv": ((3, 5),),
    "com.microsoft.MatMulIntegerToFloat": ((0, 4), (1, 5)),
    "com.microsoft.DynamicQuantizeMatMul": ((1, 3),),
    "com.microsoft.QGemm": ((3, 5),),
    "com.microsoft.QAttention": ((1, 7),),
}


def signed_factors(node: Node, shapes: Shapes) -> list[tuple[int, int]]:
    """Returns the positions of the node's signed factors and of their zero points.

    There are none where the activations must stay signed, since no kernel pairs those with unsigned weights.
    """
    signed = [pair for pair in _FACTORS.get(node.op, ()) if shapes.type(node.input(pair[0])).dtype == TensorProto.INT8]
    is_stuck = signed and signed[0][0] != 0 and shapes.type(node.input(0)).dtype == TensorProto.INT8
    return [] if is_stuck else signed


def with_exact_products(nodes: Sequence[Node], shapes: Shapes) -> Iterator[NodeProto]:
    """Yields the nodes, with each signed factor shifted to an unsigned one."""
    for node in nodes:
        proto = node.proto
        if factors := signed_factors(node, shapes):
            proto = NodeProto.FromString(proto.SerializeToString())
            proto.input.extend([""] * (factors[-1][1] + 1 - len(proto.input)))
            for position in (position for pair in factors for position in pair):
                shifted = f"compatlint/{node.path}/{position}"
                yield from _unsigned(proto.input[position], shifted)
                proto.input[position] = shifted
        yield proto


def _unsigned(source: str, name: str) -> Iterator[NodeProto]:
    """A zero point that is left out is 0."""
    offset = numpy_helper.from_array(np.array(128, np.int32 if source else np.uint8))
    yield helper.make_node("Constant", [], [f"{name}/128" if source else name], value=offset)
    if source:
        yield helper.make_node("Cast", [source], [f"{name}/wide"], to=TensorProto.INT32)
        yield helper.make_node("Add", [f"{name}/wide", f"{name}/128"], [f"{name}/sum"])
        yield helper.make_node("Cast", [f"{name}/sum"], [name], to=TensorProto.UINT8)
