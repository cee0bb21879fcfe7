"""Selects the samples that a model is checked on, by trying them in the reference."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import numpy as np

from compatlint.inputs import distributions
from compatlint.inputs.distributions import Distribution
from compatlint.inputs.samples import NoInputsError, Sample, Sampler
from compatlint.inputs.sizes.choose import substitute_shapes
from compatlint.inputs.steps import describe_steps, step_samples
from compatlint.inputs.validity import Requirement
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import describe
from compatlint.numerics import tolerances
from compatlint.runtimes.worker import Failure

_REFUSED, _INVALID, _MOSTLY_NAN, _GOOD = range(4)
_SIZES_ADVICE = "give sizes with --shape, or real inputs with --inputs"
_INTERRUPTIONS = ("crash", "timeout")
_FOR_SUBSTITUTES = (distributions.NOISE, *distributions.NOISE_ALTERNATIVES[:2])


@dataclass(frozen=True)
class Problem:
    """Why there are no expected values. `is_curable` when other sizes or real inputs would give some.

    `is_interrupted` when the reference crashed or ran out of time, so that it is not known what it would give.
    """

    reason: str
    is_curable: bool = False
    is_interrupted: bool = False
    advice: str = _SIZES_ADVICE


@dataclass(frozen=True)
class Selection:
    """The samples to check on.

    `broken` says of the invalid ones which nodes they leave undefined. `accepted` has the sizes that take the place of
    the plan's, if the reference refused any of those. `unfinished` is set if it crashed or hung on some sample.
    """

    samples: list[Sample]
    distribution: Distribution = distributions.NOISE
    problem: Problem | None = None
    broken: Mapping[Sample, Sequence[Requirement]] = field(default_factory=dict)
    notes: Sequence[str] = ()
    accepted: Sequence[Shapes] = ()
    unfinished: str | None = None


class SampleEvaluator(Protocol):
    """What the selection asks of the reference."""

    def compute_outputs(self, samples: Sequence[Sample]) -> dict[Sample, Failure]:
        """Runs the model, and returns the samples that it fails on."""

    def array(self, value: Value, sample: Sample) -> np.ndarray | None:
        """Returns a value that has been computed."""

    def broken_requirements(self, samples: Sequence[Sample]) -> dict[Sample, list[Requirement]]:
        """Returns the samples that are not valid inputs, each with the reasons."""

    def unresponsive_outputs(self, samples: Sequence[Sample]) -> int:
        """Counts the outputs that could show no fault on these samples."""


@dataclass(frozen=True)
class _Attempt:
    """Some samples, and how the reference did on them."""

    samples: list[Sample]
    failures: dict[Sample, Failure]
    broken: dict[Sample, list[Requirement]]

    @classmethod
    def of(cls, samples: list[Sample], reference: SampleEvaluator) -> _Attempt:
        failures = reference.compute_outputs(samples)
        return cls(samples, failures, reference.broken_requirements([s for s in samples if s not in failures]))

    @property
    def ran(self) -> list[Sample]:
        return [sample for sample in self.samples if sample not in self.failures]

    @property
    def valid(self) -> list[Sample]:
        return [sample for sample in self.ran if sample not in self.broken]

    def quality(self, reference: SampleEvaluator) -> int:
        """Grades the samples that are not guesses."""
        if not (ran := [sample for sample in self.ran if not sample.is_guess]):
            return _REFUSED
        if any(sample in self.broken for sample in ran):
            return _INVALID
        arrays = (reference.array(value, ran[0]) for value in ran[0].shapes.model.graph.outputs)
        floats = (array for array in arrays if array is not None and array.dtype.kind == "f")
        is_finite = all(np.isfinite(array).sum() >= tolerances.FINITE_SHARE * array.size for array in floats)
        return _GOOD if is_finite else _MOSTLY_NAN


def select_samples(planned: Selection, sampler: Sampler, reference: SampleEvaluator) -> Selection:
    """Keeps the planned samples, or falls back to positive or small values that are valid, and to other sizes.

    It then adds the steps of a stateful model, and any sample that an output needs in order to respond.
    """
    plan = sampler.plan
    if planned.problem and plan.tried:  # the inputs cannot be made, and smaller ones would not cover those sizes
        return planned
    noise = _Attempt.of(planned.samples, reference)
    distribution, attempt = _best_distribution(noise, sampler, reference)
    notes, failures = _left_out(attempt, sampler), dict(attempt.failures)
    sizes = [shapes for shapes in plan.tried if any(sample.shapes is shapes for sample in attempt.ran)]
    if attempt.quality(reference) == _REFUSED:
        sizes = _working_substitute(attempt, sampler, reference)
        if not sizes:
            return _refusal(attempt, distribution, sampler) if attempt.samples else planned
        notes = [_substitution_note(attempt, sizes[0])]
    if sizes and sizes[0] is not plan.first:
        noise = _Attempt.of(sampler.standard_set(distributions.NOISE, sizes), reference)
        distribution, attempt = _best_distribution(noise, sampler, reference, sizes)
        failures |= attempt.failures
    if not attempt.ran:
        return _refusal(attempt, distribution, sampler)
    steps = step_samples(
        sampler, distribution, partial(_state_after, sampler, reference, failures), reference.broken_requirements
    )
    # A sample that is invalid for one node still tests all those that do not follow it, and only noise has both signs.
    ran = attempt.ran + steps + (noise.ran[:1] if distribution is not distributions.NOISE else [])
    broken = noise.broken | attempt.broken
    kept = [sample for sample in ran if not sample.is_guess or sample not in broken]
    kept.sort(key=lambda sample: (sample.is_guess, sample in broken))
    if unchecked := next((each for s in kept for each in broken.get(s, ()) if each.kind == "unchecked"), None):
        reason = f"it is not known whether the test inputs are valid, because {unchecked}"
        return Selection(kept, distribution, Problem(reason, is_interrupted=True))
    return Selection(
        _with_fallback_ranges(kept, distribution, sampler, reference),
        distribution,
        broken=broken,
        notes=notes + describe_steps(plan, steps),
        accepted=sizes if sizes != plan.tried else (),
        unfinished=_interruption(failures),
    )


def _interruption(failures: Mapping[Sample, Failure]) -> str | None:
    """A crash or a timeout, unlike a refusal, does not show that the model cannot take a sample."""
    for sample, failure in failures.items():
        if failure.effect in _INTERRUPTIONS and not sample.is_guess:
            return f"ONNX Runtime did not finish with {sample} ({brief(failure)})"
    return None


def _refusal(attempt: _Attempt, distribution: Distribution, sampler: Sampler) -> Selection:
    first, plan = attempt.samples[0], sampler.plan
    refusal = attempt.failures[first]
    where = "cannot load the model" if refusal.effect == "load" else f"fails at {describe(first.shapes.sizes)}"
    has_open_sizes = any(axis not in plan.given for axis in plan.dynamic_input_axes)
    advice = _SIZES_ADVICE if has_open_sizes else "give values that the model takes with --range or --inputs"
    is_interrupted = refusal.effect in _INTERRUPTIONS
    problem = Problem(f"ONNX Runtime {where} ({brief(refusal)})", refusal.effect == "run", is_interrupted, advice)
    return Selection([sample for sample in attempt.samples if not sample.is_guess], distribution, problem)


def _working_substitute(refused: _Attempt, sampler: Sampler, reference: SampleEvaluator) -> list[Shapes]:
    """Returns the first further sizes that the reference does not fail at; none if there are none."""
    if any(failure.effect != "run" for failure in refused.failures.values()):
        return []
    for shapes in substitute_shapes(sampler.plan):
        with suppress(NoInputsError):
            samples = [sampler.make(shapes, each, sampler.user_inputs.first) for each in _FOR_SUBSTITUTES]
            failures = reference.compute_outputs(samples)
            if len(failures) < len(samples):
                return [shapes]
            if any(failure.effect != "run" for failure in failures.values()):
                return [] if refused.samples else [shapes]  # a target can still be asked to load the model
    return []


def _substitution_note(refused: _Attempt, shapes: Shapes) -> str:
    if refused.samples:
        return f"ONNX Runtime fails at {describe(refused.samples[0].shapes.sizes)}, so another size was used."
    return f"An input declares no rank, so {describe(shapes.sizes)} is a guess; --shape gives the real one."


def _state_after(
    sampler: Sampler, reference: SampleEvaluator, failures: dict[Sample, Failure], sample: Sample
) -> dict[str, np.ndarray] | None:
    """Returns the state for the next step, by the names of its inputs; None if there is no finite one.

    A failure of the reference is added to `failures`.
    """
    failures |= reference.compute_outputs([sample])
    if sample in failures:
        return None
    arrays = {pair.input.name: reference.array(pair.output, sample) for pair in sampler.plan.state}
    state = {name: array for name, array in arrays.items() if array is not None and array.dtype.kind != "U"}
    return state if len(state) == len(arrays) and all(np.isfinite(each).all() for each in state.values()) else None


def _best_distribution(
    noise: _Attempt, sampler: Sampler, reference: SampleEvaluator, sizes: Sequence[Shapes] = ()
) -> tuple[Distribution, _Attempt]:
    best, quality = (distributions.NOISE, noise), noise.quality(reference)
    given = sampler.user_inputs.first
    is_all_given = all(value.name in given or value in sampler.ranged for value in sampler.plan.model.graph.inputs)
    refusal = noise.failures.get(noise.samples[0]) if noise.samples else None
    if is_all_given or not noise.samples or (refusal and refusal.effect != "run"):
        return best
    for distribution in distributions.NOISE_ALTERNATIVES:
        if quality < _GOOD:
            attempt = _Attempt.of(sampler.standard_set(distribution, sizes), reference)
            if (found := attempt.quality(reference)) > quality:
                best, quality = (distribution, attempt), found
    return best


def _left_out(attempt: _Attempt, sampler: Sampler) -> list[str]:
    ran = {describe(sample.shapes.sizes) for sample in attempt.ran}
    refused = dict.fromkeys(describe(sample.shapes.sizes) for sample in attempt.failures if not sample.is_guess)
    notes = [f"ONNX Runtime fails at {sizes}, so that size was left out." for sizes in refused if sizes not in ran]
    if len(sampler.user_inputs.feeds) > 1 and attempt.failures:
        notes.append(f"ONNX Runtime fails on {len(attempt.failures)} of the given samples, which were left out.")
    elif sample := next((s for s in attempt.failures if not s.is_guess and describe(s.shapes.sizes) in ran), None):
        notes.append(f"ONNX Runtime fails on {sample} ({brief(attempt.failures[sample])}), so that was left out.")
    if invalid := next((sample for sample in attempt.broken if not sample.is_guess), None):
        notes.append(
            f"On {invalid}, {attempt.broken[invalid][0]}. Runtimes may differ there, so what follows that node was "
            f"not compared on this sample."
        )
    return notes


def _with_fallback_ranges(
    samples: list[Sample], usual: Distribution, sampler: Sampler, reference: SampleEvaluator
) -> list[Sample]:
    """Adds a sample of a further range wherever it makes an output respond that has stayed constant."""
    if count := reference.unresponsive_outputs(samples):
        for sample in _Attempt.of(sampler.guesses(distributions.FALLBACKS, usual, samples[0].shapes), reference).valid:
            if (fewer := reference.unresponsive_outputs([*samples, sample])) < count:
                samples, count = [*samples, sample], fewer
    return samples


def brief(failure: Failure) -> str:
    """Returns ONNX Runtime's message without its status codes."""
    message = " ".join(failure.message.split())
    return message.rpartition(" failed:")[2].rpartition("Status Message: ")[2].rpartition(" : ")[2].strip()[:300]
