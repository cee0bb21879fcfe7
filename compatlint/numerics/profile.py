"""Finds where a graph loses precision: its half-precision values, its step functions and its quantisers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import BYTES
from compatlint.numerics import tolerances
from compatlint.numerics.tolerances import Tolerance

_HALVES = (TensorProto.FLOAT16, TensorProto.BFLOAT16)
_FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, *_HALVES)
_INTEGER_ARITHMETIC = operators.DATA_MOVEMENT | operators.ROUNDING | operators.ARITHMETIC


def output_scale(node: Node) -> int | None:
    """Returns the position of the output's scale among the inputs of a fused quantised operator."""
    position = operators.OUTPUT_SCALES.get(node.op)
    return position if position is not None and node.input(position) else None


class NumericProfile:
    """The numerical properties of one model's values, as far as the graph alone tells."""

    def __init__(self, shapes: Shapes) -> None:
        self.shapes, self._static = shapes, shapes.model.constness[0]

    def tolerance(self, value: Value, base: Tolerance) -> Tolerance:
        """Returns the tolerance for one value, which is wider if half-precision values went into it."""
        if base.is_explicit or value not in self._from_half_precision:
            return base
        return replace(base, relative=max(base.relative, tolerances.FLOAT16))

    def is_step(self, node: Node) -> bool:
        """Returns whether the smallest change in a float input can make the node's result jump."""
        if node.bodies:
            return any(self.is_step(inner) for body in node.bodies.values() for inner in body.nodes)
        if self.is_quantizer(node):
            return True
        if not any(map(self.is_float, node.reads)):
            return False
        if node.op == "Cast":
            return not self.is_float(node.writes[0])
        if node.op == "MaxPool":
            return any(value.is_used for value in node.writes[1:])
        if node.op == "GridSample":
            return node.attribute("mode") == "nearest"
        return node.op in operators.STEP_FUNCTIONS

    def is_quantizer(self, node: Node) -> bool:
        """Returns whether the node rounds its result to a quantised type. A Resize that interpolates bytes does."""
        if node.op == "Resize":
            return node.attribute("mode", "nearest") != "nearest" and self.shapes.type(node.writes[0]).dtype in BYTES
        return node.op in operators.QUANTIZING or output_scale(node) is not None

    def hides_steps(self, node: Node) -> bool:
        """Returns whether the node has a step function in a subgraph, whose input cannot be observed."""
        return bool(node.bodies) and self.is_step(node)

    def checkpoints(self, nodes: Iterable[Node]) -> list[Value]:
        """Returns the values at which a run of these nodes can be checked and replayed, one step function at a time.

        They are the floats that go into a step function, and the outputs of quantisers. A static quantiser's input is
        left out, because returning it would stop a runtime from fusing the kernel before it.
        """
        inside, found = dict.fromkeys(nodes), []
        for node in filter(self.is_step, inside):
            if not self.is_quantizer(node) or node.op == "DynamicQuantizeLinear":
                found += [value for value in node.reads if self.is_float(value) and value not in self._exact]
            if self.is_quantizer(node):
                found.append(node.writes[0])
        return [value for value in dict.fromkeys(found) if value.producer in inside and value not in self._static]

    def is_float(self, value: Value) -> bool:
        """Returns whether the value is a tensor of floats."""
        return self.shapes.type(value).dtype in _FLOATS

    @cached_property
    def _from_half_precision(self) -> set[Value]:
        found: set[Value] = set()
        for node in self.shapes.model.graph.nodes:
            inner = [each for body in node.bodies.values() for each in body.walk()]
            touched = [value for each in (node, *inner) for value in (*each.reads, *each.writes)]
            # Widening a constant that is stored in half precision is exact.
            is_half = any(self.shapes.type(value).dtype in _HALVES and value not in self._static for value in touched)
            if is_half or not found.isdisjoint(node.reads):
                found.update(filter(self.is_float, node.writes))
        return found

    @cached_property
    def _exact(self) -> set[Value]:
        """The floats that stand for integer arithmetic, as in `Floor(index / width)`. No rounding excuses those."""
        found: set[Value] = set()
        for node in self.shapes.model.graph.nodes:
            floats = (value for value in node.reads if self.is_float(value) and value not in self._static)
            if node.op in _INTEGER_ARITHMETIC and found.issuperset(floats):
                found.update(node.writes)
        return found
