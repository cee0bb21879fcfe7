"""Checks that a rewritten model is valid, has the original's interface, and computes what the original does.

A safe rewrite is exact by its own argument. This is the check on that argument, and no substitute for it.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path

import onnx

from compatlint.inputs.samples import Sample
from compatlint.inputs.selection import brief
from compatlint.inputs.sizes.edge_cases import shape_disagreement
from compatlint.model.extract import nodes_needed_for
from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.numerics import tolerances
from compatlint.numerics.judge import Arrays
from compatlint.numerics.tolerances import Tolerance
from compatlint.reference.cache import Failures
from compatlint.reference.reference import Reference
from compatlint.reference.repaired import RepairedReference
from compatlint.repair.candidate import Flaw, inputs_with_defaults
from compatlint.repair.plan import Step, place_of
from compatlint.repair.rewrite import find_rewrite

_MAX_INNER_ELEMENTS = 2**23  # of the rewritten nodes' outputs, for one sample
_METADATA = ("producer_name", "producer_version", "domain", "model_version", "doc_string")


@dataclass(frozen=True)
class Verification:
    """A candidate that passed. `gap` says why some values could not be compared; `error` is the outputs' largest."""

    gap: str | None = None
    error: float | None = None


class Verifier:
    """Compares candidates with one original, at the outputs and at the rewritten nodes, on the probe's samples."""

    def __init__(self, original: Reference) -> None:
        self.original = original

    @cached_property
    def _passes_checker(self) -> bool:
        return _checker_complaint(self.original.model.path) is None

    def verify(self, candidate: Reference, steps: Sequence[Step]) -> Verification | Flaw:
        """Verifies a candidate. Its values stay in its reference, so that its probe need not compute them again."""
        assert isinstance(candidate, RepairedReference)
        original = self.original
        is_lossy = any(find_rewrite(step.rewrite).unsafe for step in steps)
        if change := _interface_change(original.model, candidate.model, is_lossy):
            return Flaw(change)
        if (complaint := _checker_complaint(candidate.model.path)) and self._passes_checker:
            return Flaw(f"onnx.checker rejects it: {complaint}")
        if mismatch := shape_disagreement(original.plan, candidate.model):
            return Flaw(mismatch)
        if original.problem:
            return Verification(gap=f"the original cannot be run for comparison: {original.problem.reason}")
        inner = [] if is_lossy else self._rewritten(candidate.model, steps)
        failures = _run(candidate, [candidate.model.graph.values[value.name] for value in inner])
        if sample := next((each for each in failures if not candidate.undefined(each)), None):
            failure = failures[sample]
            return Flaw(f"ONNX Runtime fails on it, with {sample}: {brief(failure)}")
        samples = list(candidate.counterparts)
        if is_lossy or any(step.assumptions for step in steps):  # these make no claim about every range
            samples = [sample for sample in samples if not sample.distribution.is_guess]
        original.fetch(inner, samples)
        values, errors = [*inner, *original.model.graph.outputs], dict[Value, float]()
        for sample in (sample for sample in samples if candidate.counterparts[sample] not in failures):
            outcome = self._compare(candidate, values, sample, self._tolerance(is_lossy))
            if isinstance(outcome, Flaw):
                return outcome
            errors |= {value: max(error, errors.get(value, 0)) for value, error in outcome.items()}
        largest = max((e for value, e in errors.items() if value.is_output and math.isfinite(e)), default=0)
        return Verification(self._gap(steps, errors.keys(), samples), largest)

    def _tolerance(self, is_lossy: bool) -> Tolerance:
        usual = self.original.tolerance
        if not is_lossy:
            return usual
        relative = max(usual.relative, tolerances.LOSSY_REWRITE)
        return Tolerance(relative, ignores_types=True, compares_infinities=False, is_by_peak=True)

    def _compare(
        self, candidate: RepairedReference, values: list[Value], sample: Sample, tolerance: Tolerance
    ) -> dict[Value, float] | Flaw:
        """Compares values with those of the same name in the candidate, and returns the error of each that agreed."""
        original, theirs, named = self.original, candidate.counterparts[sample], candidate.model.graph.values

        def inspect(wanted: Sequence[Value]) -> Arrays:
            kept = {value: named[value.name] for value in wanted if value.name in named}
            candidate.fetch(kept.values(), [theirs])
            arrays = {value: candidate.values.array(same, theirs) for value, same in kept.items()}
            return {value: array for value, array in arrays.items() if array is not None}

        # Inner values may change their type. The outputs' types were compared with the interface.
        tolerance, errors = replace(tolerance, ignores_types=True), {}
        judge = original.judge(sample, tolerance, inspect, original.model.graph.nodes, values)
        for value in values:
            expected, actual = original.expected(value, sample), candidate.values.array(named[value.name], theirs)
            if expected is not None and actual is None and value.is_output:
                return Flaw(f"{value.name!r} is missing")
            if expected is None or actual is None or value in original.random:
                continue
            difference = judge.judge(value, expected, actual)
            if not difference.message:
                errors[value] = difference.error
            elif not judge.is_chaotic(value, expected, actual):
                return Flaw(f"{value.name!r} {difference.message}, with {sample}")
        return errors

    def _rewritten(self, candidate: Model, steps: Sequence[Step]) -> list[Value]:
        """Returns the rewritten nodes' outputs: all of them if they fit, and otherwise as many of each kind as do."""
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

    def _gap(self, steps: Sequence[Step], compared: Collection[Value], samples: list[Sample]) -> str | None:
        """Says why the comparison could have missed a change, if it could."""
        original = self.original
        outputs = original.model.graph.outputs
        if names := sorted(repr(value.name) for value in outputs if value not in compared):
            why = "being random, undefined, too sensitive to rounding or no plain tensor"
            return f"the values of {', '.join(names)} cannot be compared, {why}"

        def responded(value: Value) -> bool:
            return value in compared and not original.response(value, samples).is_unresponsive

        places = {step.place for step in steps}
        for output in (value for value in outputs if value not in original.static and not responded(value)):
            nodes = (node for node in nodes_needed_for([output]) if "" in places or place_of(node) in places)
            changed = [value for node in nodes for value in node.writes if value not in original.static]
            if changed and not any(map(responded, changed)):
                return f"neither {output.name!r} nor the rewritten nodes before it responded to the inputs"
        return None


def _run(candidate: Reference, inner: Sequence[Value]) -> Failures:
    """The file itself has to work. Past the first sample, one run of a copy gives the outputs and the inner values."""
    samples = candidate.samples
    failures = candidate.compute_outputs(samples[:1] if inner else samples)
    if inner and not failures and candidate.values.compute([*inner, *candidate.model.graph.outputs], samples):
        return candidate.compute_outputs(samples)
    return failures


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
    if inputs_with_defaults(before) != inputs_with_defaults(after):
        return "its inputs with a default value have other names"
    cleared = ["producer_name"] if is_lossy and not after.proto.producer_name else []  # as clear-producer does
    described = [
        (
            [getattr(model.proto, name) for name in _METADATA if name not in cleared],
            {entry.key: entry.value for entry in model.proto.metadata_props},
        )
        for model in (before, after)
    ]
    return None if described[0] == described[1] else "its metadata differs"
