"""Tries a rewrite without changing anything, and makes a small model of what it would write."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import partial

import numpy as np
import onnx

from compatlint.model.bounds import Bounds, Ranges
from compatlint.model.graph import Node, Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.repair.editor.context import NewValue, RewriteContext, Tensor
from compatlint.repair.editor.graph_editor import GraphEditor

_CONTEXT = 2  # how many nodes back a rule may look from a new node


class Trial(GraphEditor):
    """A draft that only takes note of replacements. Nothing is run, so a large folded constant reads as zeros."""

    def __init__(self, plan: SizePlan, options: Options) -> None:
        super().__init__(plan, options, self._zeros)
        self.may_assume = True
        self.edits: list[RewriteContext] = []
        self.results: dict[Value, Tensor] = {}

    def _zeros(self, value: Value) -> np.ndarray | None:
        known = self.plan.first.type(value)
        if known.sizes is None or not known.dtype:
            return None
        return np.zeros(known.sizes, onnx.helper.tensor_dtype_to_np_dtype(known.dtype))

    def afresh(self) -> Trial:
        """Another trial on the same model, which shares what has been worked out about it."""
        _ = self._names
        other = copy(self)
        other.edits, other.results, other.gone, other.assumed, other.made = [], {}, set(), [], {}
        return other

    def is_editable(self, node: Node) -> bool:
        return node not in self.gone  # a function can be inlined first

    def _put(self, ctx: RewriteContext, results: dict[Value, Tensor]) -> None:
        self.edits.append(ctx)
        self.results |= results
        self.gone.add(ctx.node)

    def is_still_needed(self, node: Node) -> bool:
        """False if the node was replaced, or if all that it feeds ends in replaced nodes."""
        kept = {value for ctx in self.edits for new in ctx.new_nodes for value in new.inputs}
        kept.update(self.results.values())
        pending, seen, last = [node], {node}, max((each.order for each in self.gone), default=-1)
        for current in (each for each in pending if each not in self.gone):
            if current.order > last or any(value.is_output or value in kept for value in current.writes):
                return True
            readers = [reader for value in current.writes for reader in value.readers if reader not in seen]
            seen.update(readers)
            pending += readers
        return False

    def excerpt(self, site: Node) -> tuple[Trial, list[Node], list[Node]]:
        """A model of the new nodes in their context, those nodes in it, and the site if that is still needed."""
        writer = _ExcerptWriter(self)
        written = [writer.add_new(new.proto, new.inputs, new.outputs) for e in self.edits for new in e.new_nodes]
        ends: dict[Value, Tensor] = dict(self.results)
        kept = [writer.add_old(site, _CONTEXT)] if self.is_still_needed(site) else []
        if kept:
            ends |= {value: value for value in site.writes if value.is_used}
        plan = writer.finish(ends, site)
        inner = Trial(plan, self.options)
        inner.ranges.outside, inner.valid_ranges.outside = (
            partial(_inherited, ranges, writer.originals) for ranges in (self.ranges, self.valid_ranges)
        )
        nodes = plan.model.by_path
        return inner, [nodes[str(index)] for index in written], [nodes[str(index)] for index in kept]


def _inherited(ranges: Ranges, originals: dict[str, Value], value: Value) -> Bounds | None:
    """What an excerpt knows of a value from the model around it."""
    return ranges.of(originals[value.name]) if value.name in originals else None


class _ExcerptWriter:
    """Copies what the new nodes read: all of the shape arithmetic and constants, and a few nodes of the rest."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.plan = trial, trial.plan
        self.graph = onnx.GraphProto()
        self.originals: dict[str, Value] = {}
        self._written: set[Tensor] = set()
        self._copied: dict[Node, int] = {}
        self._inputs: list[Value] = []
        self._pending: list[tuple[Value, int]] = []

    def add_new(self, like: onnx.NodeProto, inputs: Iterable[Tensor | None], outputs: Iterable[Tensor | None]) -> int:
        return self._add(like, inputs, outputs, _CONTEXT)

    def add_old(self, node: Node, depth: int) -> int:
        if node not in self._copied:
            self._written.update(node.writes)
            self.originals |= {value.name: value for value in node.writes}
            self._copied[node] = self._add(node.proto, node.inputs, node.outputs, depth)
            for value in node.captures:
                self._name(value, 0)
        return self._copied[node]

    def _add(
        self, like: onnx.NodeProto, inputs: Iterable[Tensor | None], outputs: Iterable[Tensor | None], depth: int
    ) -> int:
        proto = self.graph.node.add()
        proto.CopyFrom(like)
        proto.input[:] = [self._name(value, depth) if value else "" for value in inputs]
        proto.output[:] = [value.name if value else "" for value in outputs]
        return len(self.graph.node) - 1

    def _name(self, value: Tensor, depth: int) -> str:
        while isinstance(value, Value) and value in self.trial.results:
            value = self.trial.results[value]
        if isinstance(value, Value):
            self._pending.append((value, depth))
        elif value.array is not None and value not in self._written:
            self._written.add(value)
            self.graph.initializer.append(onnx.numpy_helper.from_array(value.array, value.name))
        return value.name

    def _add_sources(self) -> None:
        for value, depth in (entry for entry in self._pending if entry[0] not in self._written):
            producer = value.producer
            if isinstance(value.tensor, onnx.TensorProto):
                self.graph.initializer.append(value.tensor)
            elif producer and not producer.bodies and (depth > 0 or value in self.trial.static):
                self.add_old(producer, depth - 1)
            else:
                self._inputs.append(value)
            self._written.add(value)
            self.originals[value.name] = value

    def finish(self, ends: dict[Value, Tensor], site: Node) -> SizePlan:
        for old, new in ends.items():
            name = self._name(new, _CONTEXT)
            if not old.is_output or (isinstance(new, NewValue) and new.array is not None):
                source, name = name, self.trial.fresh_name(f"{name}/end")  # some rules ask what is an output
                self.graph.node.append(onnx.helper.make_node("Identity", [source], [name]))
            self.graph.output.add(name=name)
        self._add_sources()
        dynamic = self._declare_inputs()
        opsets = [onnx.helper.make_opsetid(*entry) for entry in site.graph.opsets.items()]
        proto = onnx.ModelProto(graph=self.graph, opset_import=opsets, ir_version=self.plan.model.proto.ir_version)
        model = Model(proto, self.plan.model.weights)
        tried = [
            Shapes(model, {v.name: sizes for v in self._inputs if (sizes := shapes.type(v).sizes) is not None})
            for shapes in self.plan.tried[: None if dynamic else 1]
        ]
        return SizePlan(model, dynamic, {}, tried)

    def _declare_inputs(self) -> list[tuple[str, int]]:
        """Open axes that always agree share a name. Returns those whose size follows from the model's inputs."""
        axes = [(value, axis) for value in self._inputs for axis in self.plan.dynamic_axes(value) or ()]
        names = {
            own: f"n{next(k for k, other in enumerate(axes) if other == own or self.plan.same_size(*other, *own))}"
            for own in axes
        }
        for value in self._inputs:
            known = self.plan.first.type(value)
            shape = known.shape and tuple(names.get((value, k), dim) for k, dim in enumerate(known.shape))
            self.graph.input.add(name=value.name, type=known._replace(shape=shape).proto())
        return [(value.name, axis) for value, axis in axes if self.plan.first.type(value).sizes is not None]
