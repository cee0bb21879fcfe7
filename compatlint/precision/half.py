"""What the simulation takes half precision to be: its limits, and which values a runtime holds in it."""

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
    """The nodes that run once each: a function's nodes stand in for its call, and subgraphs are not entered."""
    for node in graph.nodes:
        yield from inlined(node.bodies[FUNCTION_BODY]) if FUNCTION_BODY in node.bodies else [node]


class Layers:
    """Sorts a model's nodes by what half precision means for them.

    A *layer* reads or writes floats while the model runs. What follows from constants and sizes alone is no layer: it
    is folded in FP32 beforehand. With `obeys_types`, a model that has FP16 arithmetic keeps the rest in FP32.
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
        known = self.shapes.type(value)
        return known.kind == "tensor" and known.dtype == TensorProto.FLOAT16

    def is_float(self, value: Value) -> bool:
        known = self.shapes.type(value)
        return known.kind == "tensor" and known.dtype in (TensorProto.FLOAT, TensorProto.FLOAT16)

    def operands(self, node: Node) -> list[Value]:
        """The inputs that a layer takes in half precision."""
        return [value for value in node.inputs[: _FIRST_SETTING.get(node.op)] if value and self._is_stored(value)]

    def results(self, node: Node) -> list[Value]:
        """The outputs that a layer stores in half precision. Inside it, sums and products are in FP32."""
        return [value for value in node.writes if self._is_stored(value)]

    def _is_stored(self, value: Value) -> bool:
        """False between a convolution and the BatchNormalization that is folded into it."""
        follows_conv = value.producer and value.producer.op in ("Conv", "ConvTranspose") and not value.is_output
        is_folded = follows_conv and [reader.op for reader in value.readers] == ["BatchNormalization"]
        return self.is_float(value) and not is_folded

    def is_step(self, node: Node) -> bool:
        """True where the least change in a float can flip the result."""
        if node.op == "Cast" and self.shapes.type(node.writes[0]).dtype in (
            TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE, TensorProto.BFLOAT16,
        ):  # fmt: skip
            return False
        is_stepped = node.op in operators.STEP_FUNCTIONS
        return is_random(node) or (is_stepped and bool(self.operands(node)))
