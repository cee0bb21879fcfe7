"""Builds the graph view, and rejects graphs whose wiring makes no sense."""

from __future__ import annotations

import heapq
from collections import ChainMap
from collections.abc import Iterable, Mapping

from onnx import AttributeProto, FunctionProto, GraphProto, ModelProto, NodeProto, OperatorSetIdProto

from compatlint.budget import checkpoint
from compatlint.errors import UnreadableModelError
from compatlint.model import operators
from compatlint.model.graph import FUNCTION_BODY, Graph, InvalidModelError, Node, Value, domain_name
from compatlint.model.types import Type, text

# Functions that each call the next one twice expand exponentially, so the work is tied to the size of the file.
_MAX_EXPANDED_NODES, _EXPANSIONS_PER_NODE = 100_000, 10
_MAX_NESTING = 64
_MALFORMED = "onnx/malformed-graph"


def build_view(model: ModelProto) -> Graph:
    """Builds the view of a model, with function calls expanded. Raises InvalidModelError if it is malformed."""
    opsets = _opsets(model.opset_import)
    if not opsets and model.ir_version >= 3:
        raise InvalidModelError(_MALFORMED, "the model imports no operator set")
    graph = _Builder(model).graph(model.graph, Graph(opsets or {"": 1}), "", {}, ())
    if not graph.outputs:
        raise InvalidModelError(_MALFORMED, "the graph has no outputs")
    for order, node in enumerate(graph.walk()):
        node.order = order
    for value in _inputs_with_defaults(model, graph):
        value.is_overridable = True
    return graph


def _inputs_with_defaults(model: ModelProto, graph: Graph) -> list[Value]:
    """Returns the initializers that are listed as inputs so that a caller can override them.

    Before IR 4 every initializer had to be listed, and some exporters still list them all. That shows in a layer's
    weights being among them, and then none is meant as an input.
    """
    listed = [value for info in model.graph.input if (value := graph.values[info.name]).tensor is not None]
    layers = operators.LAYERS | operators.NORMALIZATIONS
    lists_weights = any(
        reader.op in layers and reader.input(1) is value for value in listed for reader in value.readers
    )
    return [] if model.ir_version < 4 or lists_weights else [value for value in listed if value.readers]


def _opsets(imports: Iterable[OperatorSetIdProto]) -> dict[str, int]:
    return {domain_name(entry.domain): entry.version for entry in imports}


class _Builder:
    def __init__(self, model: ModelProto) -> None:
        self.functions = {(f.domain, f.name, f.overload): f for f in model.functions}
        self.expanded = 0
        written = len(model.graph.node) + sum(len(function.node) for function in model.functions)
        self.max_expanded = _MAX_EXPANDED_NODES + _EXPANSIONS_PER_NODE * written
        self._sizes: dict[int, int] = {}

    def graph(
        self, proto: GraphProto, graph: Graph, prefix: str, outer: Mapping[str, Value], calls: tuple[int, ...]
    ) -> Graph:
        values = graph.values
        for tensor in proto.initializer:
            name, declared = tensor.name, Type(tensor.data_type, tuple(tensor.dims))
            values[name] = Value(name, declared, tensor=tensor, is_constant=True)
        for sparse in proto.sparse_initializer:
            name, declared = sparse.values.name, Type(sparse.values.data_type, tuple(sparse.dims))
            values[name] = Value(name, declared, tensor=sparse, is_constant=True)
        for info in proto.input:
            if info.name not in values:
                values[info.name] = Value(info.name, Type.of(info.type).as_declared(), is_input=True)
                graph.inputs.append(values[info.name])
        self._connect(graph, proto.node, [info.name for info in proto.output], prefix, outer, calls)
        for info in (*proto.value_info, *proto.output):
            if (value := values.get(info.name)) and value.producer:
                value.declared = Type.of(info.type).as_declared()
        return graph

    def _connect(
        self,
        graph: Graph,
        nodes: Iterable[NodeProto],
        outputs: Iterable[str],
        prefix: str,
        outer: Mapping[str, Value],
        calls: tuple[int, ...],
    ) -> None:
        if prefix.count("/") > 2 * _MAX_NESTING:
            raise UnreadableModelError(f"its subgraphs and functions are nested more than {_MAX_NESTING} deep")
        for index, proto in enumerate(nodes):
            checkpoint()
            self.expanded += bool(calls)
            domain, op_type = domain_name(proto.domain), text(proto.op_type)
            node = Node(proto, f"{domain}.{op_type}" if domain else op_type, f"{prefix}{index}", graph, order=index)
            graph.nodes.append(node)
            node.outputs = [_define(name, node) if name else None for name in proto.output]
            node.writes = [*filter(None, node.outputs)]
        visible = ChainMap(graph.values, outer) if outer else graph.values  # type: ignore[arg-type]
        for node in graph.nodes:
            node.inputs = [_look_up(name, visible, node) if name else None for name in node.proto.input]
            self._add_bodies(node, visible, calls)
            node.reads = [*filter(None, node.inputs), *node.captures]
            for value in node.reads:
                value.readers.append(node)
                if value.producer and value.producer.graph is graph and value.producer.order >= node.order:
                    graph.is_sorted = False
        for name in outputs:
            if name not in visible:
                raise InvalidModelError(_MALFORMED, f"nothing produces the output {name!r}", graph.owner)
            graph.outputs.append(visible[name])
            if name in graph.values:
                visible[name].is_output = True
        if not graph.is_sorted:
            graph.nodes = _sorted(graph)

    def _add_bodies(self, node: Node, visible: Mapping[str, Value], calls: tuple[int, ...]) -> None:
        for attribute in node.proto.attribute:
            if attribute.HasField("g"):
                name = text(attribute.name)
                body = self.graph(attribute.g, Graph(node.graph.opsets, node), f"{node.path}/{name}/", visible, calls)
                node.bodies[name] = body
                read = [value for inner in body.nodes for value in inner.reads] + body.outputs
                node.captures += dict.fromkeys(value for value in read if value.name not in body.values)
        if self.functions and (function := self.functions.get(_function_key(node.proto))):
            node.bodies[FUNCTION_BODY] = self._expand(function, node, calls)

    def _size(self, function: FunctionProto, depth: int) -> int:
        """How many nodes a call comes to, so that one which is far too large is refused before any work."""
        if id(function) not in self._sizes:
            self._sizes[id(function)] = 0  # recursion and depth are reported when the body is expanded
            called = (self.functions.get(_function_key(node)) for node in function.node if depth < _MAX_NESTING)
            self._sizes[id(function)] = sum(1 + (self._size(inner, depth + 1) if inner else 0) for inner in called)
        return self._sizes[id(function)]

    def _expand(self, function: FunctionProto, call: Node, calls: tuple[int, ...]) -> Graph:
        """The function's body as this call sees it, since types and attributes differ from call to call."""
        if id(function) in calls:
            raise InvalidModelError(_MALFORMED, f"the function {function.name!r} calls itself", call.top)
        if self.expanded + self._size(function, 0) > self.max_expanded:
            raise UnreadableModelError(f"its functions expand to more than {self.max_expanded:,} nodes")
        body = Graph(call.graph.opsets | _opsets(function.opset_import), call)
        absent = set()
        for index, name in enumerate(function.input):
            body.values[name] = Value(name, is_input=True)
            body.inputs.append(body.values[name])
            if call.input(index) is None:
                absent.add(name)
        arguments = {a.name: a for a in (*function.attribute_proto, *call.proto.attribute)}
        nodes = [_bound(node, arguments, absent) for node in function.node]
        self._connect(body, nodes, function.output, f"{call.path}/{FUNCTION_BODY}/", {}, (*calls, id(function)))
        return body


def _function_key(node: NodeProto) -> tuple[str, str, str]:
    return node.domain, node.op_type, node.overload


def _define(name: str, node: Node) -> Value:
    if name in node.graph.values:
        raise InvalidModelError(_MALFORMED, f"the value {name!r} is defined twice", node)
    value = node.graph.values[name] = Value(name, producer=node, is_constant=node.op == "Constant")
    return value


def _look_up(name: str, visible: Mapping[str, Value], node: Node) -> Value:
    if name not in visible:
        raise InvalidModelError(_MALFORMED, f"nothing produces its input {name!r}", node)
    return visible[name]


def _bound(node: NodeProto, arguments: dict[str, AttributeProto], absent: set[str]) -> NodeProto:
    """A function's node with the caller's attributes in place of references to them."""
    if absent.isdisjoint(node.input) and not any(a.ref_attr_name or a.HasField("g") for a in node.attribute):
        return node
    bound = NodeProto()
    bound.CopyFrom(node)
    if not absent.isdisjoint(node.input):
        bound.input[:] = ["" if name in absent else name for name in node.input]
    bound.ClearField("attribute")
    for attribute in node.attribute:
        source = arguments.get(attribute.ref_attr_name) if attribute.ref_attr_name else attribute
        if source is not None:
            copy = bound.attribute.add()
            copy.CopyFrom(source)
            copy.name = attribute.name
            for inner in copy.g.node:
                inner.CopyFrom(_bound(inner, arguments, absent))
    return bound


def _sorted(graph: Graph) -> list[Node]:
    waiting = {n: sum(1 for v in n.reads if v.producer and v.producer.graph is graph) for n in graph.nodes}
    ready = [node.order for node, count in waiting.items() if not count]
    result = []
    while ready:
        node = graph.nodes[heapq.heappop(ready)]
        result.append(node)
        for reader in (reader for value in node.writes for reader in value.readers if reader.graph is graph):
            waiting[reader] -= 1
            if not waiting[reader]:
                heapq.heappush(ready, reader.order)
    if len(result) < len(graph.nodes):
        stuck = next(node for node, count in waiting.items() if count)
        raise InvalidModelError(
            _MALFORMED, "the graph has a cycle: this node waits on a value that waits on itself", stuck
        )
    return result
