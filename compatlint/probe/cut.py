"""Cuts nodes out of a model, as a small model that the reference's values can drive."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, SparseTensorProto, ValueInfoProto

from compatlint.model.constness import static_values
from compatlint.model.graph import FUNCTION_BODY, Node, Value
from compatlint.model.types import Type
from compatlint.model.write import write
from compatlint.probe.reference import Reference, Trial


@dataclass(eq=False)
class Specimen:
    """A model file, with what goes into it in each trial and the values that should come out."""

    path: Path
    trials: list[Trial]
    feeds: list[dict[str, str]]
    outputs: list[Value]
    is_whole: bool = False


def whole_model(reference: Reference) -> Specimen:
    model, trials = reference.model, reference.trials
    return Specimen(model.path.absolute(), trials, [t.feeds for t in trials], model.graph.outputs, is_whole=True)


class Cutter:
    """`removed` holds the nodes known to fail. No cut includes them: their outputs come from the reference."""

    def __init__(self, reference: Reference) -> None:
        self.reference, self.model = reference, reference.model
        self.static, _ = static_values(self.model.graph.nodes)
        self.removed: set[Node] = set()

    def is_static(self, node: Node) -> bool:
        return self.static.issuperset(node.writes)

    def cut(self, chosen: Collection[Node], *, external_weights: bool = False) -> Specimen | None:
        """None when a value at the edge of the cut cannot be had."""
        nodes = self.with_constants(chosen)
        made = {value for node in nodes for value in node.writes}
        edge = list(dict.fromkeys(value for node in nodes for value in node.reads if value not in made))
        needed = [value for value in edge if value.tensor is None]
        outputs = self._outputs(nodes, set(chosen))
        self.reference.fetch(needed + outputs)
        files = [{value: self.reference.stand_in(value, trial) for value in needed} for trial in self.reference.trials]
        if not outputs or any(None in row.values() for row in files):
            return None
        # A size that stands in as a constant holds for the first trial only, and so does a batch that has moved.
        is_pinned = any(
            self.reference.plan.depends_on_sizes(value) if value in self.static else self._has_moved_batch(value)
            for value in needed
        )
        files = files[:1] if is_pinned else files
        trials = self.reference.trials[: len(files)]
        proto = self._empty_model(nodes)
        for value in edge:
            if isinstance(value.tensor, SparseTensorProto):
                proto.graph.sparse_initializer.append(value.tensor)
            elif value.tensor is not None:
                proto.graph.initializer.append(value.tensor)
            elif value in self.static and files:
                proto.graph.initializer.append(onnx.numpy_helper.from_array(np.load(str(files[0][value])), value.name))
            else:
                proto.graph.input.append(self._declaration(value, [row[value] for row in files], is_pinned))
        proto.graph.output.extend(self._declaration(v, [t.files[v] for t in trials], is_pinned) for v in outputs)
        if proto.ir_version < 4:  # these need each weight declared as an input too
            proto.graph.input.extend(
                onnx.helper.make_tensor_value_info(t.name, t.data_type, t.dims) for t in proto.graph.initializer
            )
        path = self.reference.scratch / "cut.onnx"
        write(proto, self.model.weights, path, path.with_suffix(".data") if external_weights else None)
        feeds = [{v.name: str(file) for v, file in row.items() if v not in self.static} for row in files]
        return Specimen(path, trials, feeds, outputs)

    def _has_moved_batch(self, value: Value) -> bool:
        """Importers give an open first axis a meaning of its own, so a cut must not declare the batch elsewhere."""
        plan = self.reference.plan
        if value.is_input or any(axis for _, axis in plan.open_axes) or not (open_axes := plan.dynamic_axes(value)):
            return False
        batches = [plan.size_history(plan.model.graph.values[name])[0] for name, _ in plan.open_axes]
        return open_axes != [0] or plan.size_history(value)[0] not in batches

    def with_constants(self, chosen: Iterable[Node]) -> list[Node]:
        """Adds the nodes that compute constants and shapes, since importers treat a folded input differently."""
        nodes, pending = set(chosen), list(chosen)
        while pending:
            for value in pending.pop().reads:
                source = value.producer
                if source and value in self.static and source not in nodes and source not in self.removed:
                    nodes.add(source)
                    pending.append(source)
        return sorted(nodes, key=lambda node: node.order)

    def _outputs(self, nodes: list[Node], chosen: set[Node]) -> list[Value]:
        inside = set(nodes)
        written = [value for node in nodes if node in chosen for value in node.writes]
        leaving = [v for v in written if v.is_output or not inside.issuperset(v.readers)]
        # Importers fold static values away, and then cannot return them.
        return [v for v in leaving if v.is_output or v not in self.static] or leaving[-1:] or written[-1:]

    def _empty_model(self, nodes: list[Node]) -> ModelProto:
        source = self.model.proto
        proto = ModelProto(ir_version=source.ir_version, opset_import=source.opset_import)
        proto.producer_name = source.producer_name  # importers key some of their behaviour on it
        proto.graph.name = "cut"
        proto.graph.node.extend(node.proto for node in nodes)
        inner = (inner for node in nodes for body in node.bodies.values() for inner in body.walk())
        if any(FUNCTION_BODY in node.bodies for node in (*nodes, *inner)):
            proto.functions.extend(source.functions)
        return proto

    def _declaration(self, value: Value, files: list[str | None], is_pinned: bool) -> ValueInfoProto:
        graph = self.model.proto.graph
        if value.is_input or value.is_output:
            return next(info for info in (*graph.input, *graph.output) if info.name == value.name)
        plan = self.reference.plan
        known = plan.first.type(value)
        if known.sizes is not None or not files or not all(files):
            shapes = [trial.shapes.type(value).shape for trial in self.reference.trials[: len(files)]] or [known.shape]
            open_axes = [] if is_pinned else plan.dynamic_axes(value) or []
        else:
            arrays = [np.load(str(file), mmap_mode="r") for file in files]
            known = known if known.known else Type.of_array(arrays[0])
            shapes, open_axes = [array.shape for array in arrays], []
        if shapes[0] is not None and known.kind == "tensor":
            sizes = [[shape[k] for shape in shapes if shape and k < len(shape)] for k in range(len(shapes[0]))]
            dims = (
                # Axes that move together share a name.
                f"size_{'_'.join(map(str, seen))}" if k in open_axes or len(set(seen)) > 1 else seen[0]
                for k, seen in enumerate(sizes)
            )
            known = known._replace(shape=tuple(dims))
        return onnx.helper.make_value_info(value.name, known.proto())
