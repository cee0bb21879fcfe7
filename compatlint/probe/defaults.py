"""Checks that the target lets a caller override the inputs that have a default value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from onnx import TensorProto

from compatlint.inputs.distributions import NOISE
from compatlint.inputs.ranges import generate_in_range, ranges_of
from compatlint.inputs.samples import save
from compatlint.model.graph import Value
from compatlint.predict.schema import Rule
from compatlint.probe.observations import Failed
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import whole_model
from compatlint.results import Finding

_NAMED = 3


def check_defaults(runner: TargetRunner, rule: Rule) -> list[Finding]:
    """Runs the model with other values for its defaults. A failure is an error if the user gave values or a range."""
    reference = runner.reference
    weights, first = reference.model.weights, reference.samples[0]
    overridable = reference.model.graph.defaults
    defaults = {value: weights.read(value.tensor) for value in overridable if isinstance(value.tensor, TensorProto)}
    feed = reference.sampler.user_inputs.first
    ranged = ranges_of(defaults, reference.options.ranges)
    given = {v: generate_in_range(v, defaults[v].shape, each, NOISE, draw=0) for v, each in ranged.items()}
    given |= {v: np.asarray(feed[v.name], array.dtype) for v, array in defaults.items() if v.name in feed}
    for overrides in _attempts(defaults, given):
        sample = replace(
            first, inputs={**first.inputs, **{v: save(a, reference.scratch) for v, a in overrides.items()}}
        )
        if reference.compute_outputs([sample]) or reference.broken_requirements([sample]):
            continue
        if not isinstance(failure := runner.run(whole_model(reference, [sample])), Failed):
            break
        names = [repr(value.name) for value in overrides]
        listed = ", ".join([*names[:_NAMED], "..."] if len(names) > _NAMED else names)
        finding = rule.finding(
            severity="error" if overrides is given else "warning",
            effect=failure.effect,
            status="confirmed",
            message=f"The default value of {listed} cannot be overridden",
            observed=failure.message,
        )
        return [finding]
    return []


def _attempts(
    defaults: Mapping[Value, np.ndarray], given: Mapping[Value, np.ndarray]
) -> Iterator[Mapping[Value, np.ndarray]]:
    """Yields the user's values, then changed ones, and for a model that takes no others the defaults themselves."""
    plain = {value: array for value, array in defaults.items() if array.dtype.kind in "biuf"}
    changed = {value: _changed(array) for value, array in plain.items()}
    return filter(None, (given, changed, plain))


def _changed(default: np.ndarray) -> np.ndarray:
    """An integer is usually a size, an axis or an index, which has to stay."""
    if default.dtype.kind == "b":
        return np.asarray(~default)
    return np.asarray(1.5 * default + 0.25, default.dtype) if default.dtype.kind == "f" else default
