"""The simulation's model of FP16: its limits, and which values a runtime stores in it."""

from __future__ import annotations

from collections.abc import Iterator

from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.constness import is_random
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.model.shapes.inference import Shapes

LARGEST = 65504.0
OVERFLOWS_AT = 65520.0  # anything less rounds down to the largest value
VANISHES_AT = 2.0**-25  # half of the smallest subnormal value

# For these, the position from which inputs are settings that a runtime reads, or folds, in FP32.
_FIRST_SETTING = {
    "BatchNormalization": 1, "Resize": 1, "Upsample": 1, "QuantizeLinear": 1, "DequantizeLinear": 1, "Dropout": 1,
    "NonMaxSuppression": 2, "QLinearConv": 0, "QLinearMatMul": 0, "CastLike": 1,
}  # fmt: skip


def inlined(graph: Graph) -> Iterator[Node]:
    """Yields the nodes that run exactly once. Function calls are expanded, and subgraphs are not entered."""
    for node in graph.nodes:
        yield from inlined(node.bodies[FUNCTION_BODY]) if FUNCTION_BODY in node.bodies else [node]


class Layers:
    """Classifies a model's nodes and values by how FP16 affects them.

    A *layer* is a node that reads or writes floats at run time. Nodes that depend only on constants and shapes are not
    layers, because they are folded in FP32 beforehand. With `obeys_types` (strong typing), a model that already has
    FP16 arithmetic keeps its other nodes in FP32.

    `all` lists every layer, and `once` those that run exactly once, outside any If, Loop or Scan.
    """

    def __init__(self, shapes: Shapes, *, obeys_types: bool = False) -> None:
        self.shapes, self.model, self.static = shapes, shapes.model, shapes.model.constness[0]
        self.all = [
            node
            for node in self.model.nodes
            if FUNCTION_BODY not in node.bodies and not self.static.issuperset(node.writes)
            if any(map(self.is_float, node.reads + node.writes))
        ]
        typed = [node for node in self.all if any(map(self.is_half, node.reads + node.writes))]
        if obeys_types and any(node.op != "Cast" for node in typed):
            self.all = typed
        self.once = sorted(set(inlined(self.model.graph)).intersection(self.all), key=lambda node: node.order)

    def is_half(self, value: Value) -> bool:
        """Returns whether a value is a float16 tensor."""
        known = self.shapes.type(value)
        return known.kind == "tensor" and known.dtype == TensorProto.FLOAT16

    def is_float(self, value: Value) -> bool:
        """Returns whether a value is a float32 or float16 tensor."""
        known = self.shapes.type(value)
        return known.kind == "tensor" and known.dtype in (TensorProto.FLOAT, TensorProto.FLOAT16)

    def operands(self, node: Node) -> list[Value]:
        """Returns the inputs that a layer reads in FP16."""
        return [value for value in node.inputs[: _FIRST_SETTING.get(node.op)] if value and self._is_stored(value)]

    def results(self, node: Node) -> list[Value]:
        """Returns the outputs that a layer stores in FP16. Its internal sums and products are in FP32."""
        return [value for value in node.writes if self._is_stored(value)]

    def _is_stored(self, value: Value) -> bool:
        """Returns whether a float value is materialised. One between a Conv and its BatchNormalization is not."""
        follows_conv = value.producer and value.producer.op in ("Conv", "ConvTranspose") and not value.is_output
        is_folded = follows_conv and [reader.op for reader in value.readers] == ["BatchNormalization"]
        return self.is_float(value) and not is_folded

    def is_step(self, node: Node) -> bool:
        """Returns whether a node is discontinuous, so that a tiny change in a float can flip its result."""
        if node.op == "Cast" and self.shapes.type(node.writes[0]).dtype in (
            TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE, TensorProto.BFLOAT16,
        ):  # fmt: skip
            return False
        is_stepped = node.op in operators.STEP_FUNCTIONS
        return is_random(node) or (is_stepped and bool(self.operands(node)))
