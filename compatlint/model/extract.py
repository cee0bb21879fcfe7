"""Copies some of a model's nodes into a model of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import onnx
from onnx import ModelProto, SparseTensorProto, TensorProto

from compatlint.model.graph import FUNCTION_BODY, Node, Value
from compatlint.model.io.load import Model
from compatlint.model.types import text


def nodes_needed_for(values: Iterable[Value], is_at_hand: Callable[[Value], bool] = lambda _: False) -> list[Node]:
    """Returns the nodes needed to compute `values`, in execution order, stopping at values that are at hand."""
    nodes: set[Node] = set()
    pending = list(values)
    while pending:
        value = pending.pop()
        if value.producer and value.producer not in nodes and not is_at_hand(value):
            nodes.add(value.producer)
            pending += value.producer.reads
    return sorted(nodes, key=lambda node: node.order)


def boundary_of(nodes: Sequence[Node], outputs: Iterable[Value] = ()) -> list[Value]:
    """Returns the boundary of a subgraph: the values that it reads or outputs, and does not compute."""
    made = {value for node in nodes for value in node.writes}
    read = (*(value for node in nodes for value in node.reads), *outputs)
    return list(dict.fromkeys(value for value in read if value not in made))


def extract_subgraph(model: Model, nodes: Sequence[Node], edge: Iterable[Value]) -> ModelProto:
    """Builds a model of the nodes and the weights among `edge`. The caller declares its inputs and outputs."""
    source = model.proto
    proto = ModelProto(ir_version=source.ir_version, opset_import=source.opset_import)
    proto.producer_name = text(source.producer_name)  # importers key some of their behaviour on it
    proto.graph.name = "cut"
    proto.graph.node.extend(node.proto for node in nodes)
    inner = (inner for node in nodes for body in node.bodies.values() for inner in body.walk())
    if any(FUNCTION_BODY in node.bodies for node in (*nodes, *inner)):
        proto.functions.extend(source.functions)
    for tensor in (value.tensor for value in edge):
        if isinstance(tensor, SparseTensorProto):
            proto.graph.sparse_initializer.append(tensor)
        elif tensor is not None:
            add_weight(proto, tensor)
    return proto


def add_weight(proto: ModelProto, tensor: TensorProto) -> None:
    """Adds an initializer to a model's main graph."""
    proto.graph.initializer.append(tensor)
    if proto.ir_version < 4:  # these need each weight declared as an input too
        proto.graph.input.append(onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
