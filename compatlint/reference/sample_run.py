"""Gives `numerics` and `inputs` the further runs of the reference that their decisions need."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from onnx import NodeProto

from compatlint.inputs.samples import Sample, save
from compatlint.inputs.validity import Summary, has_overflowed
from compatlint.model.extract import boundary_of, nodes_needed_for
from compatlint.model.graph import Node, Value
from compatlint.numerics.judge import Arrays
from compatlint.numerics.profile import NumericProfile
from compatlint.reference import instrumentation
from compatlint.reference.cache import ValueCache
from compatlint.reference.runner import Outcome
from compatlint.runtimes.worker import Failure


@dataclass(frozen=True)
class SampleRun:
    """The reference's run on one sample. It implements `numerics.judge.ReferenceRun`."""

    cache: ValueCache
    profile: NumericProfile
    sample: Sample

    def arrays(self, values: Collection[Value]) -> Arrays:
        """Returns those of the values that are plain tensors."""
        self.cache.fetch(values, [self.sample])
        return {value: array for value in values if (array := self.cache.array(value, self.sample)) is not None}

    def recompute(
        self, nodes: Sequence[Node], values: Sequence[Value], replaced: Arrays, perturbed: Collection[Node] = ()
    ) -> Arrays:
        """Runs the nodes again with some values replaced or some quantisers perturbed; nothing if that fails."""
        cache, inside = self.cache, set(nodes)
        values = [value for value in values if value.producer in inside]
        nodes = nodes_needed_for(values, lambda value: value.producer not in inside and not value.is_constant)
        if not values or not cache.known_faults.keys().isdisjoint(nodes):
            return {}
        edge = boundary_of(nodes)
        cache.fetch([value for value in edge if value.tensor is None], [self.sample])
        if (feed := cache.feed_for(edge, self.sample)) is None:
            return {}
        written = {value for node in nodes for value in node.writes}
        files = {v: save(array, cache.runner.scratch) for v, array in replaced.items() if v in written or v in feed}

        def edit(protos: Iterable[NodeProto]) -> Iterable[NodeProto]:
            return instrumentation.detached(instrumentation.perturbed(protos, perturbed), files)

        names = [instrumentation.computed_name(value) if value in files else value.name for value in values]
        (outcome,) = cache.runner.run_nodes(
            nodes, [{**feed, **files}], names, edit=edit, use_evaluator=cache.uses_evaluator
        )
        for file in files.values():
            Path(file).unlink()
        return _take(values, outcome)

    def overflows(self, value: Value) -> bool:
        """Returns whether a finite result overflowed on the way to the value."""
        nodes = nodes_needed_for([value])
        floats = [each for node in nodes for each in (*node.reads, *node.writes) if self.profile.is_float(each)]
        return has_overflowed(nodes, summarize(self.cache, list(dict.fromkeys(floats)), [self.sample])[0])


def summarize(
    cache: ValueCache, values: Sequence[Value], samples: Sequence[Sample], with_range: Collection[Value] = ()
) -> list[dict[Value, Summary]]:
    """Returns a summary of each value on each sample, from one more run. A sample on which that fails gets none."""
    nodes = nodes_needed_for(values)
    inputs = [value for value in boundary_of(nodes, values) if value in samples[0].inputs]
    outcomes = cache.runner.run_nodes(
        nodes,
        [{value: sample.inputs[value] for value in inputs} for sample in samples],
        [instrumentation.summary_name(index) for index in range(len(values))],
        weights=values,
        edit=lambda protos: instrumentation.summarized(protos, values, with_range),
        use_evaluator=cache.uses_evaluator,
    )
    return [{value: Summary(*array.tolist()) for value, array in _take(values, each).items()} for each in outcomes]


def _take(values: Sequence[Value], outcome: Outcome) -> dict[Value, np.ndarray]:
    """Loads the arrays of a run, and deletes their files."""
    arrays = {}
    for value, file in () if isinstance(outcome, Failure) else zip(values, outcome, strict=True):
        if file:
            arrays[value] = np.load(file)
            Path(file).unlink()
    return arrays
