"""Judges and makes artifacts: the files to ship that a config declares."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from compatlint.errors import UnreadableModelError, UsageError
from compatlint.model.io.load import load
from compatlint.model.provenance import Provenance, digest_of, read_provenance
from compatlint.options import Artifact
from compatlint.pipeline.job import Job
from compatlint.pipeline.own_findings import model_error, with_ignores
from compatlint.pipeline.verdict import with_model_faults
from compatlint.repair.advice.commands import Additions, Commands
from compatlint.results import NextStep, Result
from compatlint.settings import repair_settings
from compatlint.targets import parse_targets


def run_artifact(job: Job, artifact: Artifact, run: Callable[[Job], list[Result]]) -> list[Result]:
    """Checks the artifact. With `--fix`, makes it instead, unless it is up to date and passes.

    `run` handles a job for one file.
    """
    try:
        digest = digest_of(load(Path(artifact.source)))
    except UnreadableModelError as error:
        return _unchecked(job, artifact, f"{artifact.source}, the source of {artifact.path}: {error}")
    wanted = Provenance(digest, repair_settings(job.options, unsafe=artifact.unsafe))
    recorded = _record_of(artifact)
    staleness = recorded if isinstance(recorded, str) else _difference(artifact, recorded, wanted)
    if job.fix and staleness:
        return run(job)
    if os.path.lexists(artifact.path):
        results = [replace(r, source=artifact.source) for r in run(replace(job, path=artifact.path, fix=None))]
    else:
        results = _unchecked(job, artifact, f"{artifact.path}: no such file")
    if staleness:
        return [_stale(result, job, artifact, staleness, wanted) for result in results]
    assert isinstance(recorded, Provenance)
    results = [replace(result, rewrites=dict(recorded.rewrites)) for result in results]
    if job.fix and any(result.verdict != "compatible" for result in results):
        return run(job)
    # A file that passes is kept, because another machine or a later release might write other bytes.
    return [
        replace(r, notes=[*r.notes, "It is up to date, so nothing was written."]) if job.fix else r for r in results
    ]


def _unchecked(job: Job, artifact: Artifact, error: str) -> list[Result]:
    targets = parse_targets(job.options.targets)
    return [Result(model=artifact.path, source=artifact.source, target=each.name, error=error) for each in targets]


def _record_of(artifact: Artifact) -> Provenance | str:
    """Returns the artifact's record, or says why it has none."""
    if not os.path.lexists(artifact.path):
        return "is missing"
    try:
        recorded = read_provenance(load(Path(artifact.path)).proto)
    except UnreadableModelError:
        return "cannot be read"
    return recorded or f"does not record that it was made from {artifact.source}"


def _difference(artifact: Artifact, recorded: Provenance, wanted: Provenance) -> str | None:
    """Says why the artifact is not what `--fix` would make of its source, if it is not."""
    if recorded.source != wanted.source:
        return f"was made from another version of {artifact.source}"
    changed = _changed_keys(recorded.settings, wanted.settings)
    return f"was made with other settings: {', '.join(changed)}" if changed else None


def _changed_keys(recorded: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[str]:
    changed = [key for key in sorted({*recorded, *wanted}) if recorded.get(key) != wanted.get(key)]
    if "targets" in changed and _identities(recorded.get("targets")) == _identities(wanted["targets"]):
        changed.remove("targets")
    return changed


def _identities(targets: Any) -> set[object] | None:
    try:
        return {target.identity for target in parse_targets([*map(str, targets)])}
    except (UsageError, TypeError):
        return None


def _stale(result: Result, job: Job, artifact: Artifact, staleness: str, wanted: Provenance) -> Result:
    command = Commands(job.path, job.options, job.invocation, artifact).fix(Additions())
    # A baseline then accepts this one stale file, and not every later one.
    identity = json.dumps([wanted.source, wanted.settings], sort_keys=True)
    finding = replace(model_error("stale-artifact", f"{artifact.path} {staleness}", identity), command=command)
    if result.verdict == "unknown":  # staleness decides even so, unless the user accepts it
        result = replace(result, verdict="incompatible", unfinished=result.unfinished or [result.error or ""])
    faults = with_ignores([finding], job.options, result.target)
    step = NextStep(kind="fix", text=f"Make the artifacts of {artifact.source}, and commit them.", command=command)
    return replace(with_model_faults(result, faults), next=[step] if faults[0].counts else result.next)
