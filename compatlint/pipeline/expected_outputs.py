"""Compares the reference's outputs with those that the user expects. A difference is a fault of the export."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from compatlint.budget import OutOfTimeError
from compatlint.inputs import distributions
from compatlint.inputs.samples import NoInputsError, Sample
from compatlint.inputs.selection import brief
from compatlint.inputs.user_inputs import Expectation, UserInputs
from compatlint.model.graph import Value
from compatlint.numerics.compare import compare_everywhere
from compatlint.pipeline.own_findings import model_error
from compatlint.plural import count
from compatlint.reference.reference import Reference
from compatlint.results import Finding


@dataclass(frozen=True)
class Comparison:
    """One error for each output that differs, and why any comparison could not be made."""

    errors: list[Finding] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _NotComparedError(Exception):
    """The reference gave no value to compare with."""


def compare_with_expected(reference: Reference, expectations: list[Expectation]) -> Comparison:
    """Runs the reference on each sample that has expected outputs."""
    errors: dict[str, Finding] = {}
    try:
        if reference.problem:
            raise _NotComparedError(reference.problem.reason)
        for expectation in expectations:
            for name, difference in _differences(reference, expectation).items():
                message = f"In ONNX Runtime, output {name!r} is not what was expected"
                error = model_error("unexpected-output", message, name, status="confirmed")
                errors.setdefault(name, replace(error, observed=f"with {expectation.source}, {name!r} {difference}"))
    except (_NotComparedError, NoInputsError, OutOfTimeError) as error:
        reason = f"the expected outputs were not compared: {str(error) or 'the time budget ran out'}"
        return Comparison(list(errors.values()), [reason])
    notes = [] if errors else [f"ONNX Runtime gives the expected outputs on {count(len(expectations), 'sample')}."]
    return Comparison(list(errors.values()), notes=notes)


def _differences(reference: Reference, expectation: Expectation) -> Mapping[str, str]:
    plan, given = reference.plan, UserInputs([expectation.feed]).shapes
    shapes = plan.at(plan.first.sizes | {name: list(shape) for name, shape in given.items()})
    sample = reference.sampler.make(shapes, distributions.NOISE, expectation.feed)
    if failure := reference.compute_outputs([sample]).get(sample):
        raise _NotComparedError(f"ONNX Runtime fails on {expectation.source} ({brief(failure)})")
    values = reference.model.graph.values
    found = {name: _difference(reference, sample, values[name], array) for name, array in expectation.outputs.items()}
    return {name: difference for name, difference in found.items() if difference}


def _difference(reference: Reference, sample: Sample, value: Value, expected: np.ndarray) -> str | None:
    actual = reference.array(value, sample)
    if actual is None:
        raise _NotComparedError(f"{value.name!r} is no plain tensor")
    tolerance = replace(reference.tolerance, ignores_types=True)  # a framework's results are often saved as float64
    difference = compare_everywhere(expected, actual, reference.profile.tolerance(value, tolerance))
    if not difference.message or not np.isfinite(difference.error):
        return difference.message
    # The bounds on rounding are measured around the reference's own values, so here those are the expected ones.
    judge = reference.judge(sample, tolerance, lambda values: {}, reference.model.graph.nodes, [value])
    return difference.message if not judge.judge(value, actual, expected).bound else None
