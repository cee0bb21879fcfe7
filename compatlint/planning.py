"""Turns a request and a config into jobs: which files are judged on which targets, and where repairs are written."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from compatlint.config import ArtifactEntry, Config
from compatlint.discovery import (
    FIXED_SUFFIX,
    affected_models,
    canonical,
    find_models,
    is_model,
    relative,
    repair_beside,
)
from compatlint.errors import UsageError
from compatlint.options import FixOptions, Invocation, Options
from compatlint.pipeline.job import Job
from compatlint.settings import REPAIR_SETTINGS, repair_settings
from compatlint.targets import parse_targets, paths_for_targets, spellings_of


@dataclass(frozen=True)
class Selection:
    """The models and artifacts that a run is about. `named` are the paths that led to them."""

    models: Sequence[str]
    artifacts: Sequence[ArtifactEntry] = ()
    named: Sequence[str] = ()


def select(config: Config, paths: Sequence[str], fix: FixOptions | None, *, are_changed: bool = False) -> Selection:
    """Finds what the paths stand for, or with none, what the config lists. `are_changed` paths may be any files."""
    named = paths or config.paths
    found = find_models(affected_models(named) if are_changed else named, lambda model: False, fixing=bool(fix))
    is_new_config = are_changed and config.path and canonical(config.path) in map(canonical, paths)
    # An artifact is selected even if `exclude` matches it or its source.
    artifacts = config.artifacts if not paths or is_new_config else config.artifacts_among([*named, *found])
    # A folder that is empty for want of its artifacts is no error of its own.
    models = [each for each in found if is_model(Path(each)) or not config.artifacts_among([each])]
    models = [each for each in models if not config.is_excluded(Path(each))]
    if fix and not fix.output and not paths:
        require_repairs_inside(config, models, in_place=fix.in_place)
    return Selection(models, artifacts, named)


def require_repairs_inside(config: Config, models: Sequence[str], *, in_place: bool) -> None:
    """Raises UsageError if repairing models that the config lists would write outside the project."""
    sources = {canonical(each.artifact.source) for each in config.artifacts}
    for model in models:
        if canonical(model) not in sources:
            config.require_inside(Path(model) if in_place else repair_beside(Path(model)), "a repair")


@dataclass(frozen=True)
class Planner:
    """Plans one run. `base` is an earlier version of its model, or a folder of earlier versions."""

    config: Config
    invocation: Invocation
    base: Path | None = None

    def jobs(self, selection: Selection) -> list[Job]:
        """Returns the jobs for the selected models and artifacts."""
        fix, models = self.invocation.fix, selection.models
        if fix and fix.output:  # the user asks for a file of their own, whatever the config declares
            if selection.artifacts and not models:
                raise UsageError("-o needs a model; each artifact has a `path` of its own")
            jobs = self._with_outputs(models, fix, fix.output)
        else:
            places = set(map(canonical, models))
            jobs = [job for model in models for job in self._model_job(model, places)]
            jobs += map(self._artifact_job, selection.artifacts)
        return self._with_bases(jobs, selection.named, self.base) if self.base else jobs

    def _options(self, model: str) -> Options:
        return self.config.options_for(Path(model), self.invocation.settings)

    def _artifact_job(self, entry: ArtifactEntry) -> Job:
        """What decides an artifact's contents comes from the config alone, so that it is stale for all or for none."""
        artifact, settings = entry.artifact, self.invocation.settings
        kept = {key: value for key, value in settings.items() if key not in REPAIR_SETTINGS}
        options = self.config.options_for(Path(artifact.source), kept, entry)
        asked = self.config.options_for(Path(artifact.source), {**settings, "targets": options.targets}, entry)
        fix, notes = self.invocation.fix, []
        used = repair_settings(options, unsafe=artifact.unsafe)
        wanted = repair_settings(asked, unsafe=artifact.unsafe or bool(fix and fix.unsafe))
        if unused := [key for key in wanted if wanted[key] != used.get(key)]:
            notes.append(f"An artifact takes {' and '.join(unused)} from the config, so what was given was not used.")
        if fix:
            self.config.require_inside(Path(artifact.path), "an artifact")
            if Path(artifact.path).is_dir():
                raise UsageError(
                    f"{self.config.path}: the `path` of an artifact is a file, and {artifact.path} is a folder"
                )
            fix = FixOptions(unsafe=artifact.unsafe, output=Path(artifact.path), is_artifact=True)
        return Job(artifact.source, options, fix, self.invocation, artifact, notes=tuple(notes))

    def _model_job(self, model: str, selected: set[Path]) -> Iterator[Job]:
        """A source or an artifact is also checked as a plain model, on any target that no artifact covers."""
        options, fix, place = self._options(model), self.invocation.fix, canonical(model)
        made = [each for each in self.config.artifacts if canonical(each.artifact.source) == place]
        shipped = [each for each in self.config.artifacts if canonical(each.artifact.path) == place]
        if not made and not shipped:
            yield Job(model, options, fix, self.invocation)
            return
        sources = {canonical(each.artifact.source) for each in made + shipped}
        related = [each for each in self.config.artifacts if canonical(each.artifact.source) in sources]
        covered = {target.identity for each in related for target in parse_targets(each.targets)}
        asked = options.targets if made else self.invocation.settings.get("targets", ())
        others = tuple(name for name, target in spellings_of(asked).items() if target.identity not in covered)
        if others and made:
            output = self._free_output(Path(model))
            if fix:
                self.config.require_inside(output, "a repair")
            fix = fix and replace(fix, output=output, in_place=False)
            yield Job(model, replace(options, targets=others), fix, self.invocation, output=output)
        elif others and sources.isdisjoint(selected):
            yield Job(model, replace(options, targets=others), None, self.invocation)

    def _free_output(self, model: Path) -> Path:
        taken = {canonical(each.artifact.path) for each in self.config.artifacts}
        numbered = (model.with_name(f"{model.stem}.{k}{FIXED_SUFFIX}") for k in itertools.count(2))
        return next(path for path in itertools.chain([repair_beside(model)], numbered) if canonical(path) not in taken)

    def _with_outputs(self, models: Sequence[str], fix: FixOptions, template: Path) -> list[Job]:
        jobs = []
        for model in models:
            options = self._options(model)
            for targets, output in paths_for_targets(str(template), model, options.targets).items():
                own = replace(fix, output=Path(output), is_for_one_target="{target}" in str(template))
                jobs.append(Job(model, replace(options, targets=targets), own, self.invocation))
        # A folder may hold what the same command wrote last time.
        written = {canonical(job.fix.output): job.path for job in jobs if job.fix and job.fix.output}
        jobs = [job for job in jobs if written.get(canonical(job.path), job.path) == job.path]
        if (count := len({job.path for job in jobs})) > 1 and "{stem}" not in str(template):
            raise UsageError(f"-o names one file, and there are {count} models; put {{stem}} in it")
        return jobs

    def _with_bases(self, jobs: Sequence[Job], named: Sequence[str], base: Path) -> list[Job]:
        if not base.exists():
            raise UsageError(f"--base {base}: no such file or folder")
        if not base.is_dir() and len({canonical(job.path) for job in jobs}) > 1:
            raise UsageError(f"--base {base} is one file; for several models, name a folder of their earlier versions")
        return [replace(job, bases=_earlier_versions(job, named, base)) for job in jobs]


def _earlier_versions(job: Job, named: Sequence[str], base: Path) -> Mapping[str, Path]:
    """A folder stands for the working folder, or else for a folder that the user named."""
    models = [job.path, job.artifact.path] if job.artifact else [job.path]
    if not base.is_dir():
        return dict.fromkeys(models, base)
    found: dict[str, Path] = {}
    for model, start in itertools.product(models, [Path(), *map(Path, named)]):
        place = Path(relative(model, start if start.is_dir() else start.parent))
        if os.pardir not in place.parts and (base / place).is_file():
            found.setdefault(model, base / place)
    return found
