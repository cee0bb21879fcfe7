"""Computes the reference's values on demand, and keeps them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from compatlint.inputs.generate import numpy_dtype
from compatlint.inputs.samples import Sample
from compatlint.model.extract import boundary_of, nodes_needed_for
from compatlint.model.graph import Node, Value
from compatlint.reference.int8_products import signed_factors
from compatlint.reference.known_faults import KnownFault, faulty_nodes
from compatlint.reference.runner import Outcome, ReferenceRunner
from compatlint.runtimes.worker import Failure

_PREFETCH_ELEMENTS = 2**24
Failures = dict[Sample, Failure]


class ValueCache:
    """The files of one model's values on each sample. Only the nodes between known and wanted values are run.

    `uses_evaluator` is set once ONNX Runtime has refused to load the model and onnx's evaluator has run it.
    """

    def __init__(self, runner: ReferenceRunner) -> None:
        self.runner, self._shapes, self._model = runner, runner.shapes, runner.shapes.model
        self.uses_evaluator = False
        self._files: dict[Sample, dict[Value, str | None]] = {}
        dims = (dim for info in self._model.proto.graph.input for dim in info.type.tensor_type.shape.dim)
        self._needs_a_copy = any(dim.HasField("dim_value") and dim.dim_value <= 0 for dim in dims) or any(
            signed_factors(node, self._shapes) for node in self._model.graph.nodes
        )

    @cached_property
    def known_faults(self) -> dict[Node, KnownFault]:
        """The nodes that onnx's evaluator computes, because ONNX Runtime is known to get them wrong."""
        return faulty_nodes(self._model.graph.nodes, self.runner.worker.version)

    def file(self, value: Value, sample: Sample) -> str | None:
        """Returns the file of a value that has been fetched; None if it has not, or is not a plain tensor."""
        return self._known(sample).get(value)

    def array(self, value: Value, sample: Sample) -> np.ndarray | None:
        """Returns the contents of a value that has been fetched."""
        file = self.file(value, sample)
        return np.load(file) if file else None

    def compute_outputs(self, samples: Sequence[Sample]) -> Failures:
        """Computes the model's outputs, and returns the samples on which that failed."""
        failures = self._outputs_from_file(samples) if samples else {}
        is_refused = _has_load_failure(failures) or (self._shapes.violations and 0 < len(failures) == len(samples))
        if is_refused and not self.uses_evaluator:
            self.uses_evaluator = True
            if samples[0] not in (by_evaluator := self.compute(self._model.graph.outputs, samples)):
                return by_evaluator
            self.uses_evaluator = False
        return failures

    def fetch(self, values: Iterable[Value], samples: Sequence[Sample]) -> None:
        """Computes those of the values that have not been asked for before. One that fails is not tried again."""
        wanted = list(values)
        lacking = [sample for sample in samples if any(value not in self._known(sample) for value in wanted)]
        if lacking:
            self.compute([v for v in wanted if any(v not in self._known(sample) for sample in lacking)], lacking)
        for sample in lacking:
            self._files[sample] = dict.fromkeys(wanted) | self._files[sample]

    def prefetch(self, samples: Sequence[Sample]) -> None:
        """Computes every inner value, if they are small enough, so that one run serves a whole search."""
        values = [v for node in self._model.graph.nodes if node.op != "Constant" for v in node.writes]
        values = list(filter(self._is_plain, values))
        elements = sum(math.prod(s.shapes.type(value).sizes or ()) for s in samples for value in values)
        lacking = [sample for sample in samples if any(value not in self._known(sample) for value in values)]
        if lacking and elements < _PREFETCH_ELEMENTS:
            self.compute(values, lacking)

    def compute(self, values: Sequence[Value], samples: Sequence[Sample]) -> Failures:
        """Computes the values from those at hand, and returns the samples on which that failed."""

        def is_at_hand(value: Value) -> bool:
            return not value.is_constant and all(self.file(value, sample) for sample in samples)

        wanted = dict.fromkeys(value for value in values if not is_at_hand(value))
        nodes = nodes_needed_for(wanted, is_at_hand)
        parts = [(use, list(part)) for use, part in groupby(nodes, self.needs_evaluator)]
        included, failures = set(nodes), Failures()
        for index, (use_evaluator, part) in enumerate(parts or [(False, [])]):
            later = included.difference(part)
            outputs = [v for node in part for v in node.writes if v in wanted or not later.isdisjoint(v.readers)]
            outputs += [value for value in wanted if value.tensor is not None and not index]
            if outputs and (left := [sample for sample in samples if sample not in failures]):
                failures |= self._run_part(part, outputs, left, use_evaluator)
        return failures

    def needs_evaluator(self, node: Node) -> bool:
        """Returns whether onnx's evaluator computes this node."""
        return self.uses_evaluator or node in self.known_faults

    def feed_for(self, values: Iterable[Value], sample: Sample) -> Mapping[Value, str] | None:
        """Returns the files of the values, except weights that the sample leaves alone; None if one has none."""
        files = {value: self.file(value, sample) for value in values if value.tensor is None or value in sample.inputs}
        return {value: file for value, file in files.items() if file} if all(files.values()) else None

    def _known(self, sample: Sample) -> dict[Value, str | None]:
        if sample not in self._files:
            self._files[sample] = dict(sample.inputs)
        return self._files[sample]

    def _outputs_from_file(self, samples: Sequence[Sample]) -> Failures:
        """Runs the user's own file where that works, which saves copying the weights."""
        outputs = self._model.graph.outputs
        if not (self._needs_a_copy or self.uses_evaluator or self.known_faults):
            feeds, names = [sample.feeds for sample in samples], [value.name for value in outputs]
            failures = self._keep(outputs, samples, self.runner.run_file(self._model.path.absolute(), feeds, names))
            # A copy gets around a newer IR version and weights behind symlinks.
            self._needs_a_copy = _has_load_failure(failures)
            if not self._needs_a_copy:
                return failures
        return self.compute(outputs, samples)

    def _run_part(
        self, nodes: list[Node], outputs: list[Value], samples: list[Sample], use_evaluator: bool
    ) -> Failures:
        edge = boundary_of(nodes, outputs)
        feeds = [feed for sample in samples if (feed := self.feed_for(edge, sample)) is not None]
        if len(feeds) < len(samples):
            return dict.fromkeys(samples, Failure("load", "an inner value is not a plain tensor", "load"))
        names = [value.name for value in outputs]
        outcomes = self.runner.run_nodes(nodes, feeds, names, weights=outputs, use_evaluator=use_evaluator)
        return self._keep(outputs, samples, outcomes)

    def _keep(self, values: Sequence[Value], samples: Sequence[Sample], outcomes: list[Outcome]) -> Failures:
        failures = Failures()
        for sample, outcome in zip(samples, outcomes, strict=False):
            if isinstance(outcome, Failure):
                failures[sample] = outcome
            else:
                pairs = zip(values, outcome, strict=True)
                self._known(sample).update((value, file if self._is_plain(value) else None) for value, file in pairs)
        return failures

    def _is_plain(self, value: Value) -> bool:
        """ONNX Runtime returns the types that NumPy lacks, such as float8, as their raw bytes."""
        known = self._shapes.type(value)
        return not known.known or numpy_dtype(known) is not None


def _has_load_failure(failures: Failures) -> bool:
    return any(failure.effect == "load" for failure in failures.values())
