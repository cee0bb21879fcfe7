"""Shows that a rewritten model is valid, has the original's interface, and computes what the original does."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import onnx

from compatlint.examination import Examination
from compatlint.model.sizes import SizePlan, element_count
from compatlint.probe.compare import compare
from compatlint.probe.inputs import numpy_dtype
from compatlint.probe.reference import Reference

_UNSAFE_TOLERANCE = 0.1
_MAX_GROWTH = 16  # of the inputs, for the extra trial
_METADATA = ("producer_name", "producer_version", "domain", "model_version", "doc_string")


@dataclass(frozen=True)
class Proof:
    """A `flaw` rules the candidate out. A `gap` says why the values could not be compared."""

    flaw: str | None = None
    gap: str | None = None
    error: float | None = None


class Prover:
    def __init__(self, original: Examination) -> None:
        self.original = original

    @cached_property
    def _passes_checker(self) -> bool:
        return _checker_complaint(self.original.model.path) is None

    @cached_property
    def _further(self) -> Reference | None:
        """A size that no rewrite was tuned on, where the user has not bounded the sizes."""
        trials = self.original.plan
        skewed = None if trials.given else trials.skewed
        if not skewed or skewed.error or element_count(skewed) > _MAX_GROWTH * element_count(trials.tried[-1]):
            return None
        folder = self.original.scratch / "further"
        folder.mkdir()
        plan = SizePlan(trials.model, trials.open_axes, {}, [skewed])
        return Reference(plan, {}, self.original.options, self.original.pool.reference, folder)

    def prove(self, candidate: Examination, *, unsafe: bool) -> Proof:
        if candidate.invalid:
            return Proof(f"it is invalid: {candidate.invalid.message}")
        if change := _interface_change(self.original, candidate, unsafe):
            return Proof(change)
        if (complaint := _checker_complaint(candidate.model.path)) and self._passes_checker:
            return Proof(f"onnx.checker rejects it: {complaint}")
        reference = self.original.reference
        reference.run()
        if reference.problem:
            return Proof(gap=f"the original cannot be run for comparison: {reference.problem}")
        proof = _same_values(reference, candidate, unsafe)
        if proof.flaw or not self._further:
            return proof
        self._further.run()
        further = proof if self._further.problem else _same_values(self._further, candidate, unsafe)
        return further if further.flaw else replace(proof, error=max(proof.error or 0, further.error or 0))


def _checker_complaint(path: Path) -> str | None:
    try:
        onnx.checker.check_model(path, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError, ValueError, RuntimeError) as error:
        return str(error).strip().splitlines()[0]
    return None


def _interface_change(original: Examination, candidate: Examination, unsafe: bool) -> str | None:
    before, after = original.model, candidate.model
    for side in ("inputs", "outputs"):
        old, new = getattr(before.graph, side), getattr(after.graph, side)
        if [value.name for value in old] != [value.name for value in new]:
            return f"its {side} have other names"
        if not unsafe and [value.declared.dtype for value in old] != [value.declared.dtype for value in new]:
            return f"its {side} have other types"
    described = [
        (
            [getattr(model.proto, name) for name in _METADATA],
            {entry.key: entry.value for entry in model.proto.metadata_props},
        )
        for model in (before, after)
    ]
    return None if described[0] == described[1] else "its metadata differs"


def _same_values(reference: Reference, candidate: Examination, unsafe: bool) -> Proof:
    dtypes = {value.name: numpy_dtype(value.declared) for value in candidate.model.graph.inputs}
    feeds = [
        {
            name: reference.save(np.load(file).astype(dtypes[name])) if unsafe else file
            for name, file in trial.feeds.items()
        }
        for trial in reference.trials
    ]
    reply = reference.outputs_of(candidate.model, feeds)
    if reply.failure:
        return Proof(f"ONNX Runtime fails on it: {reply.failure.words}")
    largest, tolerance = 0.0, max(reference.tolerance, _UNSAFE_TOLERANCE * unsafe)
    uncompared: set[str] = set()
    for trial, (files,) in zip(reference.trials, reply.outputs, strict=True):
        for value, file in zip(reference.model.graph.outputs, files, strict=True):
            if not file or not (wanted := trial.files[value]) or value in reference.random:
                uncompared.add(repr(value.name))
                continue
            expected, actual = np.load(wanted), np.load(file)
            if expected.shape != actual.shape:
                return Proof(f"{value.name!r} has shape {list(actual.shape)}, not {list(expected.shape)}")
            difference = compare(expected, actual, tolerance, by_slice=not unsafe)
            if (
                difference.words
                and compare(expected, actual, tolerance, reference.noise[value], by_slice=not unsafe).words
            ):
                return Proof(f"{value.name!r} {difference.words}")
            largest = max(largest, difference.error)
    gap = f"the values of {', '.join(sorted(uncompared))} cannot be compared, being random or no plain tensor"
    return Proof(gap=gap if uncompared else None, error=largest)
