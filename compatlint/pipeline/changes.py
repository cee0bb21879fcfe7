"""Says what changed since an earlier version of a model. Nothing here affects a verdict."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import CompatlintError, cause_of
from compatlint.inputs.selection import brief
from compatlint.model.differences import structural_changes
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import Model, load
from compatlint.model.provenance import digest_of
from compatlint.numerics.compare import compare_everywhere
from compatlint.numerics.tolerances import Tolerance
from compatlint.options import Options
from compatlint.pipeline.direct import opened
from compatlint.pipeline.job import Job
from compatlint.reference.reference import Reference
from compatlint.results import Changes, Finding, OutputMovement, Result
from compatlint.runtimes.pool import Pool


def with_changes(results: list[Result], job: Job, pool: Pool, run: Callable[[Job], list[Result]]) -> list[Result]:
    """Returns the job's results with `changes` set, if the model has an earlier version. `run` checks that version."""
    model = checked = results[0].model
    if job.artifact and any(finding.category == "artifact" for finding in results[0].findings):
        model = job.artifact.source  # the artifact is stale, so what is under review is its source
    base = job.bases.get(model) or job.bases.get(job.path)  # a new artifact takes over from its source
    if not base:
        return results
    pool.progress("status", "comparing with the base")
    try:
        before, after = load(base), load(Path(model))
        if digest_of(before) == digest_of(after):
            return [replace(r, changes=Changes(model=model, base=str(base), identical=True)) for r in results]
        changes = structural_changes(before, after)
    except (CompatlintError, InvalidModelError) as error:
        changes = Changes(model=model, base=str(base), notes=[f"The two could not be compared: {cause_of(error)}."])
        return [replace(result, changes=changes) for result in results]
    if job.options.probe != "never" and _has_same_interface(before, after):
        changes = _with_movement(changes, before, after, job.options, pool)
    if model != checked:
        return [replace(result, changes=changes) for result in results]
    earlier = {r.target: r for r in run(Job(str(base), replace(job.options, repro=None)))}
    return [replace(r, changes=_with_findings(changes, earlier.get(r.target), r)) for r in results]


def _with_findings(changes: Changes, before: Result | None, after: Result) -> Changes:
    if not before or any(each.verdict == "unknown" or each.unfinished for each in (before, after)):
        note = f"The findings on {after.target} were not compared, because one of the checks did not finish."
        return replace(changes, notes=[*changes.notes, note])
    gone = [replace(finding, command=None) for finding in _only_in(before, after)]
    return replace(changes, new_findings=_only_in(after, before), gone_findings=gone)


def _only_in(result: Result, other: Result) -> list[Finding]:
    shared = {finding.fingerprint for finding in other.findings}
    return [f for f in result.findings if f.status != "refuted" and f.fingerprint not in shared]


def _has_same_interface(before: Model, after: Model) -> bool:
    """Whether the inputs and outputs have the same names, types and ranks, and no two fixed sizes differ."""
    for old, new in ((before.graph.inputs, after.graph.inputs), (before.graph.outputs, after.graph.outputs)):
        types = {value.name: value.declared for value in old}
        if types.keys() != {value.name for value in new}:
            return False
        for a, b in ((types[value.name], value.declared) for value in new):
            sizes = zip(a.shape or (), b.shape or (), strict=False)
            if a.dtype != b.dtype or (a.shape is not None and b.shape is not None and len(a.shape) != len(b.shape)):
                return False
            if any(isinstance(x, int) and isinstance(y, int) and x != y for x, y in sizes):
                return False
    return True


def _with_movement(changes: Changes, before: Model, after: Model, options: Options, pool: Pool) -> Changes:
    budget, options = Budget(options.seconds_for(1)), replace(options, outputs=())
    try:
        with opened(before.path, options, pool, budget) as old, opened(after.path, options, pool, budget) as new:
            moved = _movement(old, new)
    except (CompatlintError, InvalidModelError, OutOfTimeError) as error:
        reason = cause_of(error) or "the time budget ran out"
        return replace(changes, notes=[*changes.notes, f"The outputs were not compared: {reason}."])
    compared = {output.name for output in moved}
    skipped = ", ".join(repr(value.name) for value in after.graph.outputs if value.name not in compared)
    notes = [f"Outputs that are random or no plain tensors were not compared: {skipped}."] if skipped else []
    return replace(changes, moved=moved, notes=[*changes.notes, *notes])


def _movement(old: Reference, new: Reference) -> list[OutputMovement]:
    """Runs both models in the reference, on the samples of the one with fewer dynamic dimensions."""
    first, second = sorted((new, old), key=lambda each: len(each.plan.dynamic_input_axes))
    if first.problem:
        raise CompatlintError(first.problem.reason)
    samples = [sample for sample in first.samples if not sample.is_guess]
    copies = [second.sampler.carried_over(sample) for sample in samples]
    if failures := second.compute_outputs(copies):
        raise CompatlintError(f"ONNX Runtime fails on {second.model.name} ({brief(next(iter(failures.values())))})")
    moved = []
    for value in new.model.graph.outputs:
        earlier = old.model.graph.values[value.name]
        runs = zip(samples, copies, strict=True) if first is old else zip(copies, samples, strict=True)
        arrays = [(old.array(earlier, a), new.array(value, b)) for a, b in runs]
        pairs = [(a, b) for a, b in arrays if a is not None and b is not None]
        if pairs and value not in new.random:
            moved.append(_distance(str(value.name), pairs, new.profile.tolerance(value, new.tolerance)))
    return moved


def _distance(name: str, pairs: Sequence[tuple[np.ndarray, np.ndarray]], tolerance: Tolerance) -> OutputMovement:
    differences = [compare_everywhere(before, after, tolerance) for before, after in pairs]
    is_close = not any(difference.message for difference in differences)
    if not all(math.isfinite(difference.error) for difference in differences) or pairs[0][0].dtype.kind == "U":
        return OutputMovement(name=name, relative=None, absolute=None, within_tolerance=is_close)
    finite = [(a[np.isfinite(a)].astype(float), b[np.isfinite(a)].astype(float)) for a, b in pairs]
    absolute = max(float(np.abs(a - b).max(initial=0)) for a, b in finite)
    relative = max(difference.error for difference in differences)
    return OutputMovement(name=name, relative=relative, absolute=absolute, within_tolerance=is_close)
