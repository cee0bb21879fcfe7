"""Checks that a rewritten model is valid, has the original's interface, and computes what the original does.

A safe rewrite is exact by its own argument. This is the check on that argument, and no substitute for it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path

import onnx

from compatlint.inputs.samples import Sample
from compatlint.inputs.sizes.edge_cases import edge_case_shapes, shape_disagreement
from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.plan import element_count
from compatlint.numerics.compare import Tolerance
from compatlint.probe.coverage import response
from compatlint.reference.values import Reference, brief
from compatlint.repair.candidate import Flaw
from compatlint.repair.plan import Step
from compatlint.repair.rewrite import find_rewrite

_UNSAFE_TOLERANCE = 0.1
_MAX_GROWTH = 16  # of the inputs, for the further size
_MAX_INNER_ELEMENTS = 2**23  # of the rewritten nodes' outputs, for one sample
_METADATA = ("producer_name", "producer_version", "domain", "model_version", "doc_string")


@dataclass(frozen=True)
class Verification:
    """`gap` says why some values could not be compared, and `error` is the largest among the outputs that were."""

    gap: str | None = None
    error: float | None = None


class Verifier:
    """Compares candidates with one original, at the outputs and at the rewritten nodes, on the probe's samples."""

    def __init__(self, original: Reference) -> None:
        self.original = original
        self._at_a_further_size: list[Sample] | None = None

    @cached_property
    def _passes_checker(self) -> bool:
        return _checker_complaint(self.original.model.path) is None

    def prove(self, candidate: Reference, steps: Sequence[Step]) -> Verification | Flaw:
        """Leaves the candidate's values in its reference, so that its probe need not compute them again."""
        original = self.original
        is_lossy = any(find_rewrite(step.rewrite).unsafe for step in steps)
        if change := _interface_change(original.model, candidate.model, is_lossy):
            return Flaw(change)
        if (complaint := _checker_complaint(candidate.model.path)) and self._passes_checker:
            return Flaw(f"onnx.checker rejects it: {complaint}")
        if mismatch := shape_disagreement(original.plan, candidate.model):
            return Flaw(mismatch)
        original.run()
        if original.problem:
            return Verification(gap=f"the original cannot be run for comparison: {original.problem.reason}")
        pairs = {
            sample: candidate.sampler.carried_over(sample)
            for sample in original.samples + self._further(candidate.model)
        }
        candidate.runner.for_evaluator |= original.runner.for_evaluator
        inner = [] if is_lossy else self._rewritten(candidate.model, steps)
        twins = [candidate.model.graph.values[value.name] for value in inner]
        if failures := candidate.adopt(list(pairs.values()), twins):
            sample, failure = next(iter(failures.items()))
            return Flaw(f"ONNX Runtime fails on it, with {sample}: {brief(failure)}")
        if is_lossy or any(step.assumptions for step in steps):  # these make no claim about every range
            pairs = {ours: theirs for ours, theirs in pairs.items() if not ours.distribution.is_guess}
        standard = Tolerance(original.tolerance, compares_infinities=True)
        if is_lossy:
            standard = Tolerance(max(original.tolerance, _UNSAFE_TOLERANCE), ignores_types=True, is_by_peak=True)
        comparison = _Comparison(original, candidate, standard)
        original.fetch(inner, list(pairs))
        largest = 0.0
        for ours, theirs in pairs.items():
            outcome = comparison.of([*inner, *original.model.graph.outputs], ours, theirs)
            if isinstance(outcome, Flaw):
                return outcome
            largest = max(largest, outcome)
        return Verification(self._gap(inner, list(pairs)), largest)

    def _further(self, candidate: Model) -> list[Sample]:
        """A sample at a size that no rewrite saw, unless the user's own arrays leave no size open."""
        original = self.original
        if self._at_a_further_size is None:
            room = _MAX_GROWTH * max(element_count(shapes) for shapes in original.plan.tried)
            sizes = [] if original.sampler.given.shapes else edge_case_shapes(original.plan, candidate)
            fitting = [shapes for shapes in sizes if element_count(shapes) <= room][-1:]
            samples = [original.sampler.make(s, original.distribution, original.sampler.given.first) for s in fitting]
            refused = original.compute_outputs(samples) if samples else {}
            self._at_a_further_size = [sample for sample in samples if sample not in refused]
        return self._at_a_further_size

    def _rewritten(self, candidate: Model, steps: Sequence[Step]) -> list[Value]:
        """The outputs of the rewritten nodes: all of them if they fit, and otherwise as many of each kind as do."""
        original, kinds = self.original, dict[tuple[str, str], list[Value]]()
        for step in steps:
            place = original.model.graph.values.get(step.place)
            written = place.producer.writes if place and place.producer else []
            kinds.setdefault((step.rewrite, step.op), []).extend(
                value for value in written if value.name in candidate.graph.values and not value.is_output
            )
        chosen: list[Value] = []
        room = _MAX_INNER_ELEMENTS
        for value in dict.fromkeys(filter(None, chain(*zip_longest(*kinds.values())))):
            room -= math.prod(original.plan.first.type(value).sizes or ())
            if room >= 0 or len(chosen) < len(kinds):
                chosen.append(value)
        return sorted(chosen, key=lambda value: value.producer.order if value.producer else 0)

    def _gap(self, inner: list[Value], samples: list[Sample]) -> str | None:
        original = self.original
        outputs = original.model.graph.outputs
        if names := [repr(v.name) for v in outputs if v in original.random or not samples[0].files.get(v)]:
            return f"the values of {', '.join(sorted(names))} cannot be compared, being random or no plain tensor"
        varying = [value for value in (*outputs, *inner) if value not in original.static]
        if varying and all(response(value, samples, original.tolerance).is_blind for value in varying):
            return "neither the outputs nor the rewritten nodes responded to the inputs"
        return None


@dataclass(frozen=True)
class _Comparison:
    """Sets values of the original beside those of the same name in the candidate."""

    original: Reference
    candidate: Reference
    standard: Tolerance

    def twin(self, value: Value) -> Value:
        return self.candidate.model.graph.values[value.name]

    def of(self, values: list[Value], ours: Sample, theirs: Sample) -> float | Flaw:
        """The largest error among the outputs."""
        outcome = self._plainly(values, ours, theirs)
        if isinstance(outcome, Flaw) and (steadied := self._steadied(ours)):
            self.candidate.fetch(map(self.twin, values), [steadied])
            return self._plainly(values, ours, steadied)
        return outcome

    def _plainly(self, values: Iterable[Value], ours: Sample, theirs: Sample) -> float | Flaw:
        largest = 0.0
        for value in values:
            if (actual := theirs.array(self.twin(value))) is None:
                if value.is_output and ours.files.get(value):
                    return Flaw(f"{value.name!r} is missing")
                continue
            standard = self.standard if value.is_output else replace(self.standard, ignores_types=True)
            if difference := self.original.difference(value, ours, actual, standard):
                if difference.message and self.original.beyond_noise(value, ours, actual, standard):
                    return Flaw(f"{value.name!r} {difference.message}, with {ours}")
                largest = max(largest, difference.error * value.is_output)
        return largest

    def _steadied(self, ours: Sample) -> Sample | None:
        """The candidate's run with the original's own digits going into each step function.

        A TopK or a Round turns a change in the last digit into a large one. None unless there is such a node, and
        what goes into each of them agrees.
        """
        original, values = self.original, self.candidate.model.graph.values
        read = (
            value for node in original.model.graph.nodes if node.op in operators.STEP_FUNCTIONS for value in node.reads
        )
        anchors = [
            value
            for value in dict.fromkeys(read)
            if value.producer and value not in original.static and value.name in values
            if original.plan.first.type(value).dtype == self.candidate.plan.first.type(values[value.name]).dtype
            if original.plan.first.type(value).dtype == onnx.TensorProto.FLOAT
        ]
        original.fetch(anchors, [ours])
        steadied = self.candidate.sampler.carried_over(ours)
        for anchor in sorted(anchors, key=lambda value: value.producer.order if value.producer else 0):
            self.candidate.fetch([self.twin(anchor)], [steadied])
            if not steadied.files[self.twin(anchor)] or isinstance(self._plainly([anchor], ours, steadied), Flaw):
                return None
            steadied.files[self.twin(anchor)] = ours.files[anchor]
        return steadied if anchors else None


def _checker_complaint(path: Path) -> str | None:
    try:
        onnx.checker.check_model(path, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError, ValueError, RuntimeError) as error:
        return str(error).strip().partition("\n")[0] or type(error).__name__
    return None


def _interface_change(before: Model, after: Model, is_lossy: bool) -> str | None:
    for side in ("inputs", "outputs"):
        old, new = getattr(before.graph, side), getattr(after.graph, side)
        if [value.name for value in old] != [value.name for value in new]:
            return f"its {side} have other names"
        if not is_lossy and any(a.declared.dtype not in (0, b.declared.dtype) for a, b in zip(old, new, strict=True)):
            return f"its {side} have other types"
    described = [
        (
            [getattr(model.proto, name) for name in _METADATA],
            {entry.key: entry.value for entry in model.proto.metadata_props},
        )
        for model in (before, after)
    ]
    return None if described[0] == described[1] else "its metadata differs"
