"""Builds the FP16 shadow graph, which computes a model twice: in FP32, and with its values rounded to FP16."""

from __future__ import annotations

import itertools
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, helper, numpy_helper

from compatlint.model import operators
from compatlint.model.constness import is_random
from compatlint.model.extract import extract_subgraph
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.numerics.drift import COMPARED
from compatlint.precision.half import Layers


@dataclass(frozen=True)
class _Copy:
    """Writes one copy of a graph's nodes under new names. Those in `halved` round their inputs and outputs."""

    layers: Layers
    halved: Collection[Node]
    nodes: list[NodeProto]
    fresh: Iterator[str]
    names: ChainMap[Value, str] = field(default_factory=ChainMap)
    roundings: ChainMap[str, str] = field(default_factory=ChainMap)

    def op(self, op: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(op, inputs, [name := next(self.fresh)], **attributes))
        return name

    def name(self, value: Value) -> str:
        if value not in self.names:  # a weight or an input
            self.names[value] = self._widened(value, value.name)
        return self.names[value]

    def rounded(self, name: str) -> str:
        if name not in self.roundings:
            result = self.op("Cast", self.op("Cast", name, to=TensorProto.FLOAT16), to=TensorProto.FLOAT)
            self.roundings.update({name: result, result: result})
        return self.roundings[name]

    def read(self, node: Node, value: Value) -> str:
        # Rounding what a Gather has picked costs less than rounding its table.
        is_rounded = (
            node in self.halved and node.op not in operators.DATA_MOVEMENT and value in self.layers.operands(node)
        )
        return self.rounded(self.name(value)) if is_rounded else self.name(value)

    def write(self, node: Node) -> None:
        inputs = [self.read(node, value) if value else "" for value in node.inputs]
        outputs = [next(self.fresh) if value else "" for value in node.outputs]
        proto = NodeProto(op_type=node.proto.op_type, domain=node.proto.domain, input=inputs, output=outputs)
        proto.attribute.extend(node.proto.attribute)
        for attribute in proto.attribute:
            if attribute.HasField("g"):
                self._rewrite_body(node.bodies[attribute.name], attribute.g)
            elif node.op == "Cast" and attribute.name == "to" and attribute.i == TensorProto.FLOAT16:
                attribute.i = TensorProto.FLOAT
        self.nodes.append(proto)
        stored = self.layers.results(node) if node in self.halved else []
        is_copy = node.op in operators.DATA_MOVEMENT and all(
            self._is_rounded(value) for value in self.layers.operands(node)
        )
        for value, name in zip(node.writes, filter(None, outputs), strict=True):
            if value in stored and is_copy:
                self.roundings[name] = name
            self.names[value] = self.rounded(name) if value in stored else self._widened(value, name)

    def _is_rounded(self, value: Value) -> bool:
        return self.roundings.get(self.name(value)) == self.name(value)

    def _widened(self, value: Value, name: str) -> str:
        """Casts a model's own FP16 value to FP32. ONNX Runtime does not round those reliably, so the copy does it."""
        return self.op("Cast", name, to=TensorProto.FLOAT) if self.layers.is_half(value) else name

    def _rewrite_body(self, body: Graph, proto: GraphProto) -> None:
        inner = replace(self, nodes=[], names=self.names.new_child(), roundings=self.roundings.new_child())
        for tensor in proto.initializer:
            weight, tensor.name = body.values[tensor.name], next(self.fresh)
            inner.names[weight] = inner._widened(weight, tensor.name)
        for info in proto.input:
            given, info.name = body.values[info.name], next(self.fresh)
            inner.names[given] = info.name
        for node in _through_calls(body, [inner]):
            inner.write(node)
        for info, value in zip(proto.output, body.outputs, strict=True):
            info.name = inner.op("Identity", inner.name(value))
        for info in (*proto.input, *proto.output):
            if info.type.tensor_type.elem_type == TensorProto.FLOAT16:
                info.type.tensor_type.elem_type = TensorProto.FLOAT
        proto.ClearField("value_info")
        proto.ClearField("node")
        proto.node.extend(inner.nodes)


def _through_calls(graph: Graph, copies: list[_Copy]) -> Iterator[Node]:
    """Yields the nodes to write, with each function call replaced by the function's nodes."""

    def pass_on(sources: Collection[Value | None], targets: Collection[Value | None]) -> None:
        for copy, (source, target) in itertools.product(copies, zip(sources, targets, strict=False)):
            if source and target:
                copy.names[target] = copy.name(source)

    for node in graph.nodes:
        if function := node.bodies.get(FUNCTION_BODY):
            pass_on(node.inputs, function.inputs)
            yield from _through_calls(function, copies)
            pass_on(function.outputs, node.outputs)
        else:
            yield node


class Pair(NamedTuple):
    """A value that is returned in both precisions, under these names. It may be the input of a `step` function."""

    value: Value
    exact: str
    half: str
    step: Node | None = None


class ShadowGraph:
    """The model in FP32, beside a copy in which the `halved` layers round to FP16.

    At a step function, such as a TopK or a Floor, the FP16 copy continues with the FP32 result, so that a tie is no
    fault and both copies keep one shape. The step's input is compared instead.

    The graph's outputs are each of `pairs` in FP32 and in FP16, and then one vector. It holds the largest magnitude of
    each value in `peaks`, and then two sums for each value in `errors`: of its squared errors, and of its squares.
    These are reduced as soon as the value exists, so that inner values need not be stored.
    """

    def __init__(
        self,
        layers: Layers,
        halved: Collection[Node],
        *,
        compared: Iterable[Value],
        peaks: Collection[Value],
        errors: Collection[Value],
    ) -> None:
        self.layers = layers
        self._exact = _Copy(layers, (), [], (f"compatlint/{count}" for count in itertools.count()))
        self._half = _Copy(layers, halved, self._exact.nodes, self._exact.fresh)
        self._one = self._constant(np.array([1], np.int64))
        self.peaks: dict[Value, str] = {}
        self.errors: dict[Value, list[str]] = {}
        self.pairs: list[Pair] = []
        self.summed_step_inputs: list[Value] = []
        for node in _through_calls(layers.model.graph, [self._exact, self._half]):
            self._write(node)
            for value in (*node.reads, *node.writes):
                if value in peaks and value not in self.peaks:
                    self.peaks[value] = self._peak(self._exact.name(value))
                if value in errors and value not in self.errors:
                    self.errors[value] = self._error(self._exact.name(value), self._half.name(value))
        for value in compared:
            self.pairs.append(Pair(value, self._exact.name(value), self._half.name(value)))

    def proto(self) -> ModelProto:
        """Returns the graph as a model."""
        model, op = self.layers.model, self._exact.op
        proto = extract_subgraph(model, [], model.graph.values.values())
        proto.graph.ClearField("input")
        for value in model.graph.inputs:
            proto.graph.input.append(helper.make_tensor_value_info(value.name, value.declared.dtype, None))
        opsets = {domain: version for node in model.nodes for domain, version in node.graph.opsets.items()}
        proto.ClearField("opset_import")
        proto.opset_import.extend(itertools.starmap(helper.make_opsetid, (opsets | model.graph.opsets).items()))
        for pair in self.pairs:
            proto.graph.output.add(name=op("Identity", pair.exact))
            proto.graph.output.add(name=op("Identity", pair.half))
        numbers = itertools.chain(self.peaks.values(), *self.errors.values())
        proto.graph.output.add(name=op("Concat", *numbers, self._constant(np.zeros(0, np.float32)), axis=0))
        proto.graph.node.extend(self._exact.nodes)
        return proto

    def _write(self, node: Node) -> None:
        exact, half, layers = self._exact, self._half, self.layers
        exact.write(node)
        if is_step := layers.is_step(node):
            for value in layers.operands(node):
                if value not in layers.static:
                    self._compare_step_input(node, value)
        if is_step or layers.static.issuperset(node.writes):
            half.names.update({value: exact.names[value] for value in node.writes})
        else:
            half.write(node)

    def _compare_step_input(self, node: Node, value: Value) -> None:
        exact, half = self._exact.name(value), self._half.read(node, value)
        if node.op in operators.QUANTIZING or is_random(node):  # a quantiser follows every layer: too much to store
            self.errors[value] = self._error(exact, half)
            self.summed_step_inputs.append(value)
        else:
            self.pairs.append(Pair(value, exact, half, node))

    def _constant(self, array: np.ndarray) -> str:
        return self._exact.op("Constant", value=numpy_helper.from_array(array))

    def _reduced(self, op: str, name: str) -> str:
        return self._exact.op("Reshape", self._exact.op(op, name), self._one)

    def _peak(self, name: str) -> str:
        return self._reduced("ReduceMax", self._exact.op("Abs", name))

    def _error(self, exact: str, half: str) -> list[str]:
        exact = self._clipped(exact)
        error = self._exact.op("Sub", self._clipped(half), exact)
        return [self._reduced("ReduceSumSquare", error), self._reduced("ReduceSumSquare", exact)]

    def _clipped(self, name: str) -> str:
        if self.layers.model.opset < 11:
            return self._exact.op("Clip", name, min=COMPARED[0], max=COMPARED[1])
        return self._exact.op("Clip", name, *(self._constant(np.array(end, np.float32)) for end in COMPARED))
