"""Ties a model to its samples and to the values that it should compute from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from compatlint.budget import Budget
from compatlint.inputs import distributions, validity
from compatlint.inputs.samples import NoInputsError, Sample, Sampler
from compatlint.inputs.selection import Problem, Selection, select_samples
from compatlint.inputs.user_inputs import UserInputs
from compatlint.inputs.validity import Requirement
from compatlint.model.constness import random_values
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.numerics.judge import Inspect, Judge
from compatlint.numerics.profile import NumericProfile
from compatlint.numerics.sensitivity import Response, response
from compatlint.numerics.tolerances import Tolerance
from compatlint.options import Options
from compatlint.reference.cache import Failures, ValueCache
from compatlint.reference.runner import ReferenceRunner
from compatlint.reference.sample_run import SampleRun, summarize
from compatlint.runtimes.worker import Worker
from compatlint.scratch import Scratch


class Reference:
    """One model's samples and expected values. Nothing runs until it is asked for, and nothing runs twice.

    All targets and the verification of a repair share it, and none of them can change what it answers.
    """

    def __init__(
        self,
        plan: SizePlan,
        user_inputs: UserInputs,
        options: Options,
        worker: Worker,
        scratch: Scratch,
        budget: Budget,
    ) -> None:
        self.model, self.plan, self.options, self.scratch = plan.model, plan, options, scratch
        self.sampler = Sampler(plan, user_inputs, scratch, options.ranges)
        self.runner = ReferenceRunner(plan.first, worker, scratch, options.timeout, budget)
        self.values = ValueCache(self.runner)
        self.profile = NumericProfile(plan.first)
        self.tolerance = Tolerance.chosen(options.tolerance)

    @cached_property
    def planned(self) -> Selection:
        """The samples before the reference has tried them. A target that only builds needs no more."""
        try:
            return Selection(self.sampler.standard_set(distributions.NOISE))
        except NoInputsError as error:
            return Selection([], problem=Problem(str(error), error.is_curable))

    @cached_property
    def selection(self) -> Selection:
        """The samples to check on. Asking for them runs the model."""
        return self._select()

    def _select(self) -> Selection:
        selection = select_samples(self.planned, self.sampler, self)
        self.plan.accepted = list(selection.accepted)  # so that no advice names a size that was refused
        return selection

    @property
    def has_selected(self) -> bool:
        """Whether the samples have been selected already."""
        return "selection" in vars(self)

    @property
    def samples(self) -> list[Sample]:
        """The selected samples."""
        return self.selection.samples

    @property
    def problem(self) -> Problem | None:
        """Why there are no expected values, if there are none."""
        return self.selection.problem

    @property
    def notes(self) -> list[str]:
        """What a report should say about the samples and about the reference itself."""
        notes = [*self.sampler.user_inputs.notes, *self.selection.notes]
        if self.problem:
            return notes
        if self.values.uses_evaluator:
            notes.append("ONNX Runtime cannot load this model, so onnx's evaluator is the reference.")
        for fault in dict.fromkeys(self.values.known_faults.values()):
            notes.append(f"This ONNX Runtime {fault.description}, so onnx's evaluator is the reference there.")
        if names := [repr(value.name) for value in self.model.graph.outputs if value in self.random]:
            notes.append(f"Compared by shape only, because of a random operator: {', '.join(names)}.")
        return notes

    @cached_property
    def static(self) -> set[Value]:
        """The values that follow from constants and sizes alone."""
        return self.model.constness[0] | {value for value in self.model.graph.outputs if value.is_constant}

    @cached_property
    def random(self) -> set[Value]:
        """The values that differ from run to run."""
        return random_values(self.model.graph.nodes, lambda value: self.plan.first.type(value).sizes is not None)

    def fetch(self, values: Iterable[Value], samples: Sequence[Sample]) -> None:
        """Computes the values on these samples, if the reference can run the model."""
        if not self.problem:
            self.values.fetch(values, samples)

    def constant(self, value: Value) -> np.ndarray | None:
        """Returns the contents of a value that is the same for every input."""
        first = self.planned.samples[:1]
        self.values.fetch([value], first)
        if first and not self.values.file(value, first[0]) and not self.problem:  # it may take the evaluator
            self.values.compute([value], first)
        return self.values.array(value, first[0]) if first else None

    def expected(self, value: Value, sample: Sample) -> np.ndarray | None:
        """Returns what a fetched value must equal; None where the model or the standard leaves it open."""
        if self.problem or value in self.undefined(sample):
            return None
        if value in self.random and self.plan.first.type(value).sizes is None:
            return None
        return self.values.array(value, sample)

    def judge(
        self, sample: Sample, tolerance: Tolerance, inspect: Inspect, nodes: Sequence[Node], outputs: Sequence[Value]
    ) -> Judge:
        """Returns the judge for another implementation's run of these nodes on the sample."""
        return Judge(self.profile, tolerance, SampleRun(self.values, self.profile, sample), inspect, nodes, outputs)

    def response(self, value: Value, samples: Sequence[Sample]) -> Response:
        """Measures how a fetched value responds to the samples of one size: the first, unless it is empty there."""

        def arrays_at(shapes: Shapes) -> list[np.ndarray]:
            found = (self.values.array(value, sample) for sample in samples if sample.shapes is shapes)
            return [array for array in found if array is not None]

        by_size = map(arrays_at, dict.fromkeys(sample.shapes for sample in samples))
        arrays = next(by_size, [])
        if arrays and not any(array.size for array in arrays):
            arrays = next((others for others in by_size if len(others) > 1 and others[0].size), arrays)
        are_user_inputs = bool(samples) and samples[0].distribution is distributions.GIVEN
        return response(arrays, self.profile.tolerance(value, self.tolerance), are_user_inputs=are_user_inputs)

    def undefined(self, sample: Sample) -> frozenset[Value]:
        """Returns the values that the standard leaves open on a sample that is not a valid input."""
        return validity.values_after(requirement.node for requirement in self.selection.broken.get(sample, ()))

    def has_nothing_to_compare(self, output: Value) -> bool:
        """Returns whether the output is undefined, empty or wholly NaN on every sample."""
        arrays = (self.values.array(output, sample) for sample in self.samples if output not in self.undefined(sample))
        return all(
            array is not None and (not array.size or (array.dtype.kind == "f" and np.isnan(array).all()))
            for array in arrays
        )

    # What `select_samples` asks for.

    def compute_outputs(self, samples: Sequence[Sample]) -> Failures:
        """Runs the model, and returns the samples that it fails on."""
        return self.values.compute_outputs(samples)

    def array(self, value: Value, sample: Sample) -> np.ndarray | None:
        """Returns a value that has been computed."""
        return self.values.array(value, sample)

    def broken_requirements(self, samples: Sequence[Sample]) -> dict[Sample, list[Requirement]]:
        """Returns the samples that are not valid inputs, each with the reasons."""
        if not samples or not (required := self._requirements):
            return {}
        values = list(dict.fromkeys(requirement.value for requirement in required))
        with_range = {requirement.value for requirement in required if requirement.kind == "in range"}
        broken = {}
        for sample, seen in zip(samples, summarize(self.values, values, samples, with_range), strict=True):
            if not seen:  # the nodes that summarise do not work in every model, such as one of a very old opset
                arrays = SampleRun(self.values, self.profile, sample).arrays(values)
                seen = {value: validity.Summary.of(array) for value, array in arrays.items()}
            broken[sample] = validity.unmet(required, seen)
        return {sample: reasons for sample, reasons in broken.items() if reasons}

    def unresponsive_outputs(self, samples: Sequence[Sample]) -> int:
        """Counts the outputs that could show no fault on these samples."""
        outputs = (value for value in self.model.graph.outputs if value not in self.static)
        return sum(self.response(value, samples).is_unresponsive for value in outputs)

    @cached_property
    def _requirements(self) -> list[Requirement]:
        not_finite = self.sampler.user_inputs.not_finite
        return validity.requirements(self.profile, (v for v in self.model.graph.inputs if v.name in not_finite))
