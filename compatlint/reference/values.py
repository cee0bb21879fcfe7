"""The samples that a model is checked on, and the values that it should compute from them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from compatlint.budget import Budget
from compatlint.inputs import distributions, generate
from compatlint.inputs.samples import NoInputsError, Sample, Sampler, save
from compatlint.inputs.user_inputs import UserInputs
from compatlint.model.constness import random_values
from compatlint.model.graph import Value
from compatlint.model.shapes.plan import SizePlan, describe
from compatlint.numerics.compare import Difference, Tolerance, compare, rounding_noise, tolerance_for
from compatlint.options import Options
from compatlint.probe.coverage import response
from compatlint.reference.runner import Failures, ReferenceRunner
from compatlint.runtimes.worker import Failure, Worker
from compatlint.scratch import Scratch

_PREFETCH_ELEMENTS = 2**24
_MOSTLY = 0.75


@dataclass(frozen=True)
class Problem:
    """Why there are no expected values. `is_curable` when other sizes or real inputs would give some."""

    reason: str
    is_curable: bool = False


class Reference:
    """One model's samples and expected values, shared by all of its targets and by the proof of its repair.

    Nothing is made until it is asked for, and nothing is computed twice. `run` settles which samples there are: it
    drops those that the model refuses, falls back to gentler ones, and adds any that stir a silent output.
    """

    def __init__(
        self,
        plan: SizePlan,
        given: UserInputs,
        options: Options,
        worker: Worker,
        scratch: Scratch,
        budget: Budget,
    ) -> None:
        self.model, self.plan, self.options, self.scratch = plan.model, plan, options, scratch
        self.tolerance = options.tolerance or tolerance_for(plan.first)
        self.sampler = Sampler(plan, given, scratch)
        self.runner = ReferenceRunner(plan.first, worker, scratch, options.timeout, budget)
        self.problem: Problem | None = None
        self.notes = list(given.notes)
        self.distribution = distributions.NOISE
        self._nudged: dict[Sample, Sample | None] = {}
        self._has_run = False

    @cached_property
    def samples(self) -> list[Sample]:
        try:
            return self.sampler.usual(self.distribution)
        except NoInputsError as error:
            self.problem = Problem(str(error), error.is_curable)
            return []

    @cached_property
    def static(self) -> set[Value]:
        return self.model.constness[0] | {v for v in self.model.graph.outputs if v.is_constant}

    @cached_property
    def random(self) -> set[Value]:
        return random_values(self.model.graph.nodes, self._has_known_size)

    def _has_known_size(self, value: Value) -> bool:
        return self.plan.first.type(value).sizes is not None

    def run(self) -> None:
        if self._has_run or not self.samples:
            return
        failures = self._with_gentler_inputs(self.compute_outputs(self.samples))
        if refusal := failures.get(self.samples[0]):
            where = (
                "cannot load the model" if refusal.effect == "load" else f"fails at {describe(self.plan.first.sizes)}"
            )
            self.problem = Problem(f"ONNX Runtime {where} ({brief(refusal)})", refusal.effect == "run")
            self.samples = [sample for sample in self.samples if not sample.distribution.is_guess]
        else:
            self.samples = [sample for sample in self.samples if sample not in failures]
            self._note_what_is_left_out(failures)
            self._stir_silent_outputs()
        self._has_run = True

    def adopt(self, samples: list[Sample], inner: Sequence[Value]) -> Failures:
        """Runs on just these samples, as a rewritten model must on the original's, and keeps the `inner` values too."""
        self.samples, self._has_run = samples, True
        # The file itself has to work. Past the first sample, one run of a copy gives the outputs and the rest.
        failures = self.compute_outputs(samples[:1] if inner else samples)
        if inner and not failures and self.runner.compute([*inner, *self.model.graph.outputs], samples):
            return self.compute_outputs(samples)
        return failures

    def compute_outputs(self, samples: Sequence[Sample]) -> Failures:
        failures = self.runner.compute_outputs(samples)
        if not any(failure.effect == "load" for failure in failures.values()):
            return failures
        trusted, self.runner.for_evaluator = self.runner.for_evaluator, {node.op for node in self.model.graph.nodes}
        if samples[0] in (by_evaluator := self.runner.compute_outputs(samples)):
            self.runner.for_evaluator = trusted
            return failures
        self.notes.append("ONNX Runtime cannot load this model, so onnx's evaluator is the reference.")
        return by_evaluator

    def _with_gentler_inputs(self, failures: Failures) -> Failures:
        def quality(sample: Sample, failed: Failures) -> int:
            arrays = (sample.array(value) for value in self.model.graph.outputs)
            floats = (array for array in arrays if array is not None and array.dtype.kind == "f")
            return 0 if sample in failed else 1 + all(np.isfinite(a).sum() >= _MOSTLY * a.size for a in floats)

        given, refusal = self.sampler.given.first, failures.get(self.samples[0])
        if len(given) == len(self.model.graph.inputs) or (refusal and refusal.effect != "run"):
            return failures
        best, usual = quality(self.samples[0], failures), self.distribution
        for distribution in distributions.GENTLER:
            if best < 2:
                trial = self.sampler.make(self.plan.first, distribution, given)
                if (found := quality(trial, self.compute_outputs([trial]))) > best:
                    best, self.distribution = found, distribution
        if self.distribution is usual:
            return failures
        self.samples = self.sampler.usual(self.distribution)
        return self.compute_outputs(self.samples)

    def _note_what_is_left_out(self, failures: Failures) -> None:
        ran = {describe(sample.shapes.sizes) for sample in self.samples}
        for sizes in dict.fromkeys(describe(sample.shapes.sizes) for sample in failures):
            if sizes not in ran:
                self.notes.append(f"ONNX Runtime fails at {sizes}, so that size was left out.")
        if len(self.sampler.given.feeds) > 1 and failures:
            self.notes.append(f"ONNX Runtime fails on {len(failures)} of the given samples, which were left out.")
        if by_chance := [repr(value.name) for value in self.model.graph.outputs if value in self.random]:
            self.notes.append(f"Compared by shape only, because of a random operator: {', '.join(by_chance)}.")

    def _stir_silent_outputs(self) -> None:
        def silent(samples: list[Sample]) -> int:
            outputs = (value for value in self.model.graph.outputs if value not in self.static)
            return sum(response(value, samples, self.tolerance).is_blind for value in outputs)

        if count := silent(self.samples):
            reserves = self.sampler.guesses(distributions.RESERVES, self.distribution)
            failures = self.compute_outputs(reserves) if reserves else {}
            for sample in reserves:
                if sample not in failures and (fewer := silent([*self.samples, sample])) < count:
                    self.samples, count = [*self.samples, sample], fewer

    def overrule(self, ops: set[str]) -> None:
        """Has onnx's evaluator compute these operators from now on, and everything after them afresh."""
        self.runner.for_evaluator |= ops
        self._nudged.clear()
        for sample in self.samples:
            sample.files = {value: file for value, file in sample.files.items() if value.is_input}
        self.fetch(self.model.graph.outputs)
        self.notes.append(
            f"ONNX Runtime computes {', '.join(sorted(ops))} differently from both the target and onnx's evaluator, "
            f"so the evaluator is the reference there."
        )

    def fetch(self, values: Iterable[Value], samples: Sequence[Sample] | None = None) -> None:
        """Makes sure that each sample has an entry for each value; None where there can be no file."""
        wanted = list(values)
        lacking = [s for s in (self.samples if samples is None else samples) if any(v not in s.files for v in wanted)]
        if lacking and not self.problem:
            self.runner.compute([v for v in wanted if any(v not in s.files for s in lacking)], lacking)
        for sample in lacking:
            sample.files = dict.fromkeys(wanted) | sample.files

    def prefetch(self, samples: Sequence[Sample]) -> None:
        """Every inner value, if they are few enough: one run of the reference then serves a whole search."""
        known = self.plan.first.type
        values = [v for node in self.model.graph.nodes if node.op != "Constant" for v in node.writes]
        values = [v for v in values if not known(v).known or generate.numpy_dtype(known(v)) is not None]
        elements = sum(math.prod(s.shapes.type(value).sizes or ()) for s in samples for value in values)
        lacking = [sample for sample in samples if any(value not in sample.files for value in values)]
        if lacking and elements < _PREFETCH_ELEMENTS and not self.problem:
            self.runner.compute(values, lacking)

    def constant(self, value: Value) -> np.ndarray | None:
        """The contents of a value that is the same for every input."""
        self.fetch([value], self.samples[:1])
        return self.samples[0].array(value) if self.samples else None

    def stand_in(self, value: Value, sample: Sample) -> str | None:
        """The value's file, or made-up contents of the right type when the reference has none."""
        if sample.files.get(value) is None and self.problem:
            array = sample.shapes.value(value)
            array = generate.generate(value, sample.shapes) if array is None else array
            return None if array is None or array.dtype.isbuiltin == 2 else save(array, self.scratch)
        return sample.files.get(value)

    def difference(self, value: Value, sample: Sample, actual: np.ndarray, standard: Tolerance) -> Difference | None:
        """None where there is nothing to compare with."""
        expected = None if self.problem else sample.array(value)
        if expected is None or (value in self.random and not self._has_known_size(value)):
            return None
        if value in self.random:
            expected, actual = np.zeros_like(expected), np.zeros_like(actual)
        return compare(expected, actual, standard, self._quantum(value))

    def beyond_noise(self, value: Value, sample: Sample, actual: np.ndarray, standard: Tolerance) -> bool:
        """False for a difference that a change in the last digits of the inputs would cause too."""
        if sample not in self._nudged:
            self._nudged[sample] = self.sampler.nudged(sample)
        if not (twin := self._nudged[sample]):
            return True
        self.fetch([value, *self.model.graph.outputs] if value.is_output else [value], [twin])
        expected, nudged = sample.array(value), twin.array(value)
        if expected is None or nudged is None:
            return True
        slack = np.maximum(rounding_noise(expected, nudged, standard), self._quantum(value))
        return compare(expected, actual, standard, slack).message is not None

    def _quantum(self, value: Value) -> float:
        """The step between the levels of a dequantised value. Rounding alone can move it by one."""
        source = value.producer
        scale = self.plan.first.value(source.input(1)) if source and source.op == "DequantizeLinear" else None
        return 0 if scale is None else 1.01 * float(np.abs(scale).max(initial=0))


def brief(failure: Failure) -> str:
    """ONNX Runtime's message without its status codes."""
    message = " ".join(failure.message.split())
    return message.rpartition(" failed:")[2].rpartition("Status Message: ")[2].rpartition(" : ")[2].strip()[:300]
