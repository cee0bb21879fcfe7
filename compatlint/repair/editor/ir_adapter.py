"""A model in onnx-ir, in which replacements are made. Importing this module takes longer than most checks."""

from __future__ import annotations

from collections.abc import Iterator

import onnx_ir as ir

from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.model.io.load import Model
from compatlint.repair.editor.context import NewNode, NewValue, Tensor, is_computed


class IrAdapter:
    """Holds a model's copy in onnx-ir. `nodes` and `values` lead to it from the original, except in functions."""

    def __init__(self, model: Model) -> None:
        self.ir = ir.from_proto(model.proto)
        self.nodes: dict[Node, ir.Node] = {}
        self.values: dict[Value, ir.Value] = {}
        self._link(model.graph, self.ir.graph)
        self._defaults = {copy for value, copy in self.values.items() if value.is_overridable}
        self._originals = {copy: node for node, copy in self.nodes.items()}

    def _link(self, graph: Graph, editable: ir.Graph) -> None:
        listed = list(editable)
        named = {value.name: value for value in (*editable.inputs, *editable.initializers.values())}
        for node in graph.nodes:
            copy = self.nodes[node] = listed[int(node.path.rpartition("/")[2])]
            named |= {value.name: value for value in copy.outputs}
            for name, body in node.bodies.items():
                if name != FUNCTION_BODY:
                    self._link(body, copy.attributes[name].as_graph())
        self.values |= {value: named[name] for name, value in graph.values.items() if name in named}

    def replace(self, node: Node, new_nodes: list[NewNode], results: dict[Value, Tensor]) -> list[Node]:
        """Replaces a node, and returns those that are gone: this one, and those that only it read."""
        made: dict[NewValue, ir.Value] = {}
        built = [self._build(new, made) for new in new_nodes]
        copy = self.nodes[node]
        assert copy.graph is not None
        copy.graph.insert_before(copy, built)
        for old, result in results.items():
            stale, new = self.values[old], self._ir_value(result, made)
            if is_computed(result):
                stale.name, new.name = None, stale.name
                new.type, new.shape, new.doc_string = stale.type, stale.shape, stale.doc_string
            stale.replace_all_uses_with(new, replace_graph_outputs=True)
            self.values[old] = new
        removed = _remove([copy, *built], self._defaults)
        return [self._originals[each] for each in removed if each in self._originals]

    def _build(self, new: NewNode, made: dict[NewValue, ir.Value]) -> ir.Node:
        node = ir.serde.deserialize_node(new.proto)
        inputs = [self._ir_value(value, made) if value else None for value in new.inputs]
        made |= {value: ir.Value(name=value.name) for value in new.outputs}
        return ir.Node(
            node.domain, node.op_type, inputs, node.attributes.values(), overload=node.overload, name=node.name,
            outputs=[made[value] for value in new.outputs], metadata_props=node.metadata_props,
        )  # fmt: skip

    def _ir_value(self, value: Tensor, made: dict[NewValue, ir.Value]) -> ir.Value:
        if isinstance(value, Value):
            return self.values[value]
        if value not in made:
            assert value.array is not None
            tensor = ir.tensor(value.array)
            made[value] = ir.val(value.name, tensor.dtype, value.array.shape, const_value=tensor)
            self.ir.graph.register_initializer(made[value])
        return made[value]


def _remove(nodes: list[ir.Node], kept: set[ir.Value]) -> Iterator[ir.Node]:
    """Removes those of the nodes that nothing reads, and then whatever only they read, except the values in `kept`."""
    while nodes:
        node = nodes.pop()
        if node.graph is None or any(map(_is_used, node.outputs)):
            continue
        bodies = [a.as_graph() for a in node.attributes.values() if a.type == ir.AttributeType.GRAPH]
        inner = [reader for body in bodies for reader in body.all_nodes()]
        sources = {value for reader in (node, *inner) for value in reader.inputs if value is not None}
        for reader in inner:
            for index in range(len(reader.inputs)):
                reader.replace_input_with(index, None)
        node.graph.remove(node, safe=True)
        yield from (node, *inner)
        for value in sources - kept:
            if producer := value.producer():
                nodes.append(producer)
            elif value.is_initializer() and not _is_used(value) and value.graph is not None:
                if value.is_graph_input():
                    value.graph.inputs.remove(value)
                del value.graph.initializers[str(value.name)]


def _is_used(value: ir.Value) -> bool:
    return bool(value.uses()) or value.is_graph_output()
