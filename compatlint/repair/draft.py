"""An editable copy of a model, tied to what is known about the original."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import onnx_ir as ir

from compatlint.model.constness import static_values
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.model.sizes import SizePlan
from compatlint.model.write import write
from compatlint.options import Options
from compatlint.repair.edit import Edit, Operand
from compatlint.repair.rewrite import Replacement, require

_FIRST_IR_WITH_PLAIN_INITIALIZERS = 4
Compute = Callable[[Value], np.ndarray | None]  # runs the reference, for a constant too large for shape inference


class Draft:
    """Rewrites read the examined model, which never changes, and write to `ir`. Weights stay on disk throughout."""

    def __init__(self, plan: SizePlan, options: Options, compute: Compute = lambda _: None) -> None:
        self.model, self.plan, self.options, self._compute = plan.model, plan, options, compute
        self.static, self.from_shapes = static_values(self.model.nodes)
        self.ir = ir.from_proto(self.model.proto)
        self.keeps_weights_apart = bool(self.model.external)
        self.made: dict[str, Node] = {}  # each new value's name, and the node that it helps to replace
        self.nodes: dict[Node, ir.Node] = {}
        self.values: dict[Value, ir.Value] = {}
        self.finishers: list[Callable[[onnx.ModelProto], onnx.ModelProto]] = []
        self._link(self.model.graph, self.ir.graph)
        self._names = {
            str(name) for value in self.values for name in (value.name, value.producer and value.producer.name)
        }

    def _link(self, graph: Graph, editable: ir.Graph) -> None:
        listed = list(editable)
        named = {value.name: value for value in (*editable.inputs, *editable.initializers.values())}
        for node in graph.nodes:
            twin = self.nodes[node] = listed[int(node.path.rpartition("/")[2])]
            named |= {value.name: value for value in twin.outputs}
            for name, body in node.bodies.items():
                if name != FUNCTION_BODY:
                    self._link(body, twin.attributes[name].as_graph())
        self.values |= {value: named[name] for name, value in graph.values.items() if name in named}

    def fresh_name(self, wanted: str) -> str:
        name = next(n for n in (f"{wanted}_{k}" if k else wanted for k in itertools.count()) if n not in self._names)
        self._names.add(name)
        return name

    def is_editable(self, node: Node) -> bool:
        """False inside a function, and once the node has been replaced."""
        return node in self.nodes and self.nodes[node].graph is not None

    def replace(self, node: Node, function: Replacement) -> None:
        require(self.is_editable(node))
        edit = Edit(self, node)
        result = function(edit)
        results = cast("Sequence[Operand]", result if isinstance(result, list | tuple) else [result])
        pairs = [(old, new) for old, new in itertools.zip_longest(node.outputs, results) if old and old.is_used]
        require(all(new is not None for _, new in pairs))
        twin = self.nodes[node]
        graph = twin.graph
        assert graph is not None
        renewed = [(old, edit.own_value(new, old.is_output)) for old, new in pairs]
        graph.insert_before(twin, edit.new_nodes)
        for old, new in renewed:
            stale = self.values[old]
            if new.producer() in edit.new_nodes:
                stale.name, new.name = None, stale.name
                new.type, new.shape, new.doc_string = stale.type, stale.shape, stale.doc_string
            stale.replace_all_uses_with(new, replace_graph_outputs=True)
            self.values[old] = new
        for value in edit.new_constants:
            self.ir.graph.register_initializer(value)
        self.made |= {str(value.name): node for made in edit.new_nodes for value in made.outputs}
        self._remove([twin, *edit.new_nodes])

    def _remove(self, nodes: list[ir.Node]) -> None:
        """Removes those of the nodes that nothing reads, and then whatever only they read."""
        while nodes:
            node = nodes.pop()
            if node.graph is None or any(value.uses() or value.is_graph_output() for value in node.outputs):
                continue
            inner = [
                n
                for a in node.attributes.values()
                if a.type == ir.AttributeType.GRAPH
                for n in a.as_graph().all_nodes()
            ]
            sources = {value for reader in (node, *inner) for value in reader.inputs if value is not None}
            for reader in inner:
                for index in range(len(reader.inputs)):
                    reader.replace_input_with(index, None)
            node.graph.remove(node, safe=True)
            for value in sources:
                if producer := value.producer():
                    nodes.append(producer)
                elif (
                    value.is_initializer()
                    and not value.uses()
                    and not value.is_graph_output()
                    and value.graph is not None
                ):
                    if value.is_graph_input():
                        value.graph.inputs.remove(value)
                    del value.graph.initializers[str(value.name)]

    def contents(self, value: Value) -> np.ndarray | None:
        """The value, if it is the same for every input and every size."""
        if isinstance(value.tensor, onnx.TensorProto):
            return self.model.weights.read(value.tensor)
        if value.is_constant and value.producer and (tensor := value.producer.attribute("value")):
            return self.model.weights.read(tensor)
        if not self.is_fixed(value):
            return None
        if (known := self.plan.first.value(value)) is not None:
            return known
        if not value.producer or value.producer.graph.owner:
            return None
        return self._compute(value)

    def is_fixed(self, value: Value) -> bool:
        if value not in self.from_shapes or not self.plan.open_axes:
            return value in self.static or value.is_constant
        pending, seen = [value], {value}
        while pending:
            current = pending.pop()
            if current not in self.from_shapes:
                continue
            if (
                self.plan.first.value(current) is not None
                or not current.producer
                or current.producer.op in ("Shape", "Size")
            ):
                if self.plan.depends_on_sizes(current):
                    return False
                continue
            pending += [source for source in current.producer.reads if source not in seen]
            seen.update(current.producer.reads)
        return True

    def save(self, path: Path) -> None:
        self.ir.ir_version = max(self.ir.ir_version, _FIRST_IR_WITH_PLAIN_INITIALIZERS)
        if not self.model.graph.is_sorted:
            self.ir.graph.sort()
        proto = ir.to_proto(self.ir)
        proto.graph.sparse_initializer.extend(self.model.proto.graph.sparse_initializer)  # onnx-ir drops them
        for finish in self.finishers:
            proto = finish(proto)
        write(
            proto, self.model.weights, path, path.with_name(f"{path.name}.data") if self.keeps_weights_apart else None
        )
