"""Extracts nodes from a model as a small model of their own, fed with the reference's values."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import onnx
from onnx import ValueInfoProto

from compatlint.inputs.generate import generate
from compatlint.inputs.samples import Sample, save
from compatlint.model.extract import add_weight, boundary_of, extract_subgraph
from compatlint.model.graph import Node, Value
from compatlint.model.io.load import Model, load
from compatlint.model.io.write import write
from compatlint.model.types import Type
from compatlint.probe.quantized_boundary import Quantization, convert_boundary, float_name, scale_and_zero_point
from compatlint.reference.reference import Reference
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
    removed: frozenset[Node] = frozenset()  # as it was for the builder that made it
    dequantized: Mapping[Value, Quantization] = field(default_factory=dict)  # the file has floats in place of these

    def name_of(self, output: Value) -> str:
        """Returns the name under which the file gives an output."""
        return float_name(output, is_input=False) if output in self.dequantized else output.name

    def read(self, output: Value, file: str) -> np.ndarray:
        """Returns an output of a run, in the terms of the model's own value."""
        array = np.load(file)
        return self.dequantized[output].levels(array) if output in self.dequantized else array


def whole_model(reference: Reference, samples: Sequence[Sample]) -> ProbeCase:
    """Returns the case that runs the user's own file."""
    model, feeds = reference.model, [sample.feeds for sample in samples]
    return ProbeCase(model.path.absolute(), model.graph.nodes, samples, feeds, model.graph.outputs, is_whole=True)


@dataclass(frozen=True)
class SubgraphBuilder:
    """Builds cases from parts of the model, in the form that a runtime's quirks ask for.

    `removed` holds the nodes known to fail. No subgraph includes them: their outputs come from the reference.
    """

    reference: Reference
    quirks: Quirks
    removed: frozenset[Node] = frozenset()

    @property
    def model(self) -> Model:
        """The model that the subgraphs come from."""
        return self.reference.model

    @property
    def static(self) -> set[Value]:
        """The values that follow from constants and sizes alone."""
        return self.reference.static

    def without(self, nodes: Iterable[Node]) -> SubgraphBuilder:
        """Returns a builder that leaves these nodes out too."""
        return replace(self, removed=self.removed.union(nodes))

    def remaining(self, nodes: Iterable[Node]) -> list[Node]:
        """Returns those of the nodes that are still to be tested."""
        return [node for node in nodes if node not in self.removed and node.op != "Constant"]

    def is_static(self, node: Node) -> bool:
        """Returns whether the node only computes constants or shapes."""
        return self.static.issuperset(node.writes)

    def build(
        self,
        chosen: Collection[Node],
        samples: Sequence[Sample],
        *,
        watched: Iterable[Value] = (),
        external_weights: bool = False,
        name: str | None = "subgraph.onnx",
    ) -> ProbeCase | None:
        """Writes the chosen nodes as a model. Returns None if a value that they read cannot be had.

        `watched` values become outputs too. The file replaces the last one of that `name`; with none, it is kept.
        """
        nodes = self.with_constants(chosen)
        edge = boundary_of(nodes)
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
        files = [{value: self._input_file(value, sample) for value in needed} for sample in samples]
        if not outputs or any(None in row.values() for row in files):
            return None
        proto = extract_subgraph(self.model, nodes, edge)
        for value in needed:
            if value in self.static and files:
                add_weight(proto, onnx.numpy_helper.from_array(np.load(str(files[0][value])), value.name))
            else:
                proto.graph.input.append(self._declaration(value, samples, [row[value] for row in files], is_pinned))
        for value in outputs:
            proto.graph.output.append(
                self._declaration(value, samples, [self.reference.values.file(value, s) for s in samples], is_pinned)
            )
        fed = [value for value in needed if value not in self.static]
        dequantized = self._quantizations([*fed, *(value for value in outputs if not value.is_output)])
        convert_boundary(proto, dequantized)
        scratch = self.reference.scratch
        path = scratch.folder / name if name else scratch.new_path(".onnx")
        write(proto, self.model.weights, path, path.with_suffix(".data") if external_weights else None)
        feeds = [dict(self._feed(value, str(row[value]), dequantized.get(value)) for value in fed) for row in files]
        return ProbeCase(path, nodes, samples, feeds, outputs, removed=self.removed, dequantized=dequantized)

    def round_trip(self, case: ProbeCase) -> ProbeCase | None:
        """Returns a case that only quantises this one's inputs and gives them back; None if it quantises none."""
        fed = {value: each for value, each in case.dequantized.items() if value not in case.outputs}
        if not fed:
            return None
        proto, names = extract_subgraph(self.model, [], []), {float_name(v, is_input=True): v for v in fed}
        for info in load(case.path).proto.graph.input:
            if value := names.get(info.name):
                for infos in (proto.graph.input, proto.graph.output):
                    infos.append(onnx.helper.make_value_info(value.name, info.type))
        convert_boundary(proto, fed)
        write(proto, self.model.weights, path := self.reference.scratch.folder / "round-trip.onnx", None)
        feeds = [{name: row[name] for name in names} for row in case.feeds]
        return ProbeCase(path, [], case.samples, feeds, list(fed), dequantized=fed)

    def _quantizations(self, values: Iterable[Value]) -> dict[Value, Quantization]:
        """Returns those of the values that have to cross the subgraph's boundary as floats."""
        if not self.quirks.hides_quantised_values:
            return {}
        shapes = self.reference.plan.first
        return {value: found for value in values if (found := scale_and_zero_point(value, shapes))}

    def _feed(self, value: Value, file: str, quantization: Quantization | None) -> tuple[str, str]:
        if not quantization:
            return value.name, file
        if not (floats := Path(file).with_suffix(".dequantized.npy")).exists():  # many subgraphs read one value
            np.save(floats, quantization.dequantize(np.load(file)))
        return float_name(value, is_input=True), str(floats)

    def _input_file(self, value: Value, sample: Sample) -> str | None:
        """Returns the value's file, or generated contents of the right type if the reference cannot run."""
        if (file := self.reference.values.file(value, sample)) or not self.reference.problem:
            return file
        array = sample.shapes.value(value)
        array = generate(value, sample.shapes) if array is None else array
        return None if array is None or array.dtype.isbuiltin == 2 else save(array, self.reference.scratch)

    def prefetch(self, nodes: Iterable[Node], samples: Sequence[Sample]) -> None:
        """Computes what subgraphs of each of these nodes will need, in one run of the reference."""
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

    def distorts(self, subgraph: Iterable[Node]) -> bool:
        """Returns whether the runtime treats an input of this subgraph unlike the inner value that it replaces."""
        plan = self.reference.plan
        read = (value for node in self.with_constants(subgraph) for value in node.reads)
        for value in (value for value in read if value.producer in self.removed):
            known = plan.first.type(value)
            is_plain = known.dtype == onnx.TensorProto.FLOAT and 2 <= len(known.shape or ()) <= 4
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
            # At every size, whichever samples run, so that all subgraphs declare a value alike.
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
