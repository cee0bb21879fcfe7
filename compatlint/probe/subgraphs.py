"""Cuts nodes out of a model, as a small model that the reference's values can drive."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from onnx import ValueInfoProto

from compatlint.inputs.samples import Sample
from compatlint.model.extract import add_weight, edge_of, excerpt
from compatlint.model.graph import Node, Value
from compatlint.model.io.write import write
from compatlint.model.types import Type
from compatlint.reference.values import Reference
from compatlint.targets import Quirks


@dataclass(frozen=True, eq=False)
class ProbeCase:
    """A model file to run, with what goes into it for each sample and the values that should come out."""

    path: Path
    nodes: Sequence[Node]
    samples: Sequence[Sample]
    feeds: list[dict[str, str]]
    outputs: list[Value]
    is_whole: bool = False


def whole_model(reference: Reference) -> ProbeCase:
    """The user's own bytes."""
    model, samples = reference.model, reference.samples
    feeds = [sample.feeds for sample in samples]
    return ProbeCase(model.path.absolute(), model.graph.nodes, samples, feeds, model.graph.outputs, is_whole=True)


class SubgraphBuilder:
    """Makes specimens of parts of the model, in the form that a runtime's habits ask for.

    `removed` holds the nodes known to fail. No cut includes them: their outputs come from the reference.
    """

    def __init__(self, reference: Reference, quirks: Quirks) -> None:
        self.reference, self.model, self.quirks = reference, reference.model, quirks
        self.static = reference.static
        self.removed: set[Node] = set()

    def is_static(self, node: Node) -> bool:
        return self.static.issuperset(node.writes)

    def cut(
        self,
        chosen: Collection[Node],
        samples: Sequence[Sample],
        *,
        watched: Iterable[Value] = (),
        external_weights: bool = False,
        is_kept: bool = False,
    ) -> ProbeCase | None:
        """`watched` values become outputs too. None when a value at the edge of the cut cannot be had.

        Each cut overwrites the one before, unless that one `is_kept`.
        """
        nodes = self.with_constants(chosen)
        edge = edge_of(nodes)
        needed = [value for value in edge if value.tensor is None]
        inside = set(nodes)
        outputs = self._outputs(nodes, set(chosen))
        outputs = list(dict.fromkeys(outputs + [value for value in watched if value.producer in inside]))
        # A size that stands in as a constant holds at one size only, and so does a batch that has moved.
        is_pinned = any(
            self.reference.plan.depends_on_sizes(value) if value in self.static else self._has_moved_batch(value)
            for value in needed
        )
        samples = [sample for sample in samples if not is_pinned or sample.shapes is samples[0].shapes]
        self.reference.fetch(needed + outputs, samples)
        files = [{value: self.reference.stand_in(value, sample) for value in needed} for sample in samples]
        if not outputs or any(None in row.values() for row in files):
            return None
        proto = excerpt(self.model, nodes, edge)
        for value in needed:
            if value in self.static and files:
                add_weight(proto, onnx.numpy_helper.from_array(np.load(str(files[0][value])), value.name))
            else:
                proto.graph.input.append(self._declaration(value, samples, [row[value] for row in files], is_pinned))
        for value in outputs:
            proto.graph.output.append(self._declaration(value, samples, [s.files[value] for s in samples], is_pinned))
        scratch = self.reference.scratch
        path = scratch.new_path(".onnx") if is_kept else scratch.folder / "cut.onnx"
        write(proto, self.model.weights, path, path.with_suffix(".data") if external_weights else None)
        feeds = [{v.name: str(file) for v, file in row.items() if v not in self.static} for row in files]
        return ProbeCase(path, nodes, samples, feeds, outputs)

    def prefetch(self, nodes: Iterable[Node], samples: Sequence[Sample]) -> None:
        """What cuts of each of these nodes will need, in one run of the reference."""
        around = (v for node in nodes for v in (*node.reads, *node.writes) if v not in self.static)
        self.reference.fetch(dict.fromkeys(around), samples)

    def _has_moved_batch(self, value: Value) -> bool:
        plan = self.reference.plan
        if not self.quirks.first_axis_is_batch or value.is_input or any(axis for _, axis in plan.dynamic_input_axes):
            return False
        if not (dynamic := plan.dynamic_axes(value)):
            return False
        inputs = (plan.model.graph.values[name] for name, _ in plan.dynamic_input_axes)
        return dynamic != [0] or not any(plan.same_size(value, 0, source, 0) for source in inputs)

    def distorts(self, window: Iterable[Node]) -> bool:
        """True if a cut of these nodes has an input that the runtime treats otherwise than the value it stands for."""
        plan = self.reference.plan
        read = (value for node in self.with_constants(window) for value in node.reads)
        for value in (value for value in read if value.producer in self.removed):
            known = plan.first.type(value)
            is_plain = known.dtype == onnx.TensorProto.FLOAT and len(known.shape or ()) >= 2
            is_plain = is_plain and not any(plan.dynamic_axes(value) or ())
            if value in self.static or (self.quirks.takes_plain_inputs_only and not is_plain):
                return True
        return False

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

    def _declaration(
        self, value: Value, samples: Sequence[Sample], files: list[str | None], is_pinned: bool
    ) -> ValueInfoProto:
        graph = self.model.proto.graph
        if value.is_input or value.is_output:
            return next(info for info in (*graph.input, *graph.output) if info.name == value.name)
        plan = self.reference.plan
        known = plan.first.type(value)
        dynamic = [] if is_pinned else plan.dynamic_axes(value) or []
        if known.sizes is not None or not files or not all(files):
            # At every size, whichever samples run, so that all cuts declare a value alike.
            tried = [samples[0].shapes] if is_pinned and samples else plan.tried
            shapes = [shapes.type(value).shape for shapes in tried] or [known.shape]
        else:
            arrays = [np.load(str(file), mmap_mode="r") for file in files]
            known = known if known.known else Type.of_array(arrays[0])
            shapes, dynamic = [array.shape for array in arrays], []
        if shapes[0] is not None and known.kind == "tensor":
            sizes = [[shape[k] for shape in shapes if shape and k < len(shape)] for k in range(len(shapes[0]))]
            dims = (
                # Axes that move together share a name.
                f"size_{'_'.join(map(str, seen))}" if k in dynamic or len(set(seen)) > 1 else seen[0]
                for k, seen in enumerate(sizes)
            )
            known = known._replace(shape=tuple(dims))
        return onnx.helper.make_value_info(value.name, known.proto())
