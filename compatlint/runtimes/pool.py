"""Decides which runtime answers for a target, and keeps its worker alive from model to model."""

from __future__ import annotations

import importlib.util
import re
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.version import Version

from compatlint.errors import RuntimeUnavailableError, UsageError
from compatlint.options import Options
from compatlint.progress import Progress
from compatlint.resources import BACKENDS
from compatlint.runtimes import store
from compatlint.runtimes.interpreters import active_pythons, python_in
from compatlint.runtimes.worker import Worker
from compatlint.targets import Backend, Target, at_version, series_of


@dataclass(frozen=True)
class Resolved:
    """A target with its version settled. Without a `worker`, `missing` says why, unless none was wanted."""

    target: Target
    worker: Worker | None = None
    missing: str | None = None


class Pool:
    """The workers of one job: the reference, and one for each runtime that has been asked for."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.reference = Worker(Path(sys.executable), BACKENDS / "reference.py", "onnxruntime")
        self._workers: dict[tuple[Path, str], Worker] = {}
        self._resolved: dict[object, Resolved] = {}

    def abort(self) -> None:
        for worker in (self.reference, *self._workers.values()):
            worker.abort()

    def close(self) -> None:
        for worker in (self.reference, *self._workers.values()):
            worker.close()

    def resolve(self, target: Target, options: Options) -> Resolved:
        key = target.name, target.notes, options.probe == "never", options.python, options.offline
        if key not in self._resolved:
            self._resolved[key] = self._resolve(target, options)
        return self._resolved[key]

    def _resolve(self, target: Target, options: Options) -> Resolved:
        backend, wants_probe = target.backend, options.probe != "never"
        if not backend.probe:
            return Resolved(_newest(target), missing=f"{backend.title} cannot be run from here")
        if not wants_probe and target.asked:
            return Resolved(target)
        problems: list[str] = []
        if own := self.users_own(target, options, problems):
            return own if wants_probe else replace(own, worker=None)
        target = _newest(target)
        if not wants_probe:
            return Resolved(target)
        try:
            return self._managed(target, options)
        except RuntimeUnavailableError as error:
            return Resolved(target, missing="; ".join([*problems, str(error)]))

    def users_own(self, target: Target, options: Options, problems: list[str]) -> Resolved | None:
        backend = target.backend
        ours = [Path(sys.executable)] if importlib.util.find_spec(backend.module) else []
        for python in [_interpreter(options.python)] if options.python else ours + active_pythons():
            worker = self._worker(python, backend)
            try:
                found = _version(worker.about()["version"])
            except RuntimeUnavailableError as error:
                if options.python:
                    raise UsageError(f"--python {options.python} cannot run {backend.title}: {error}") from None
                if "ModuleNotFoundError" not in str(error):
                    problems.append(f"the {backend.title} in {python} does not start ({error})")
                continue
            if target.accepts(found):
                return Resolved(_as_installed(target, found), worker)
            worker.close()
            if options.python:
                raise UsageError(
                    f"--python {options.python} has {backend.title} {found}, and the target is {target.name}"
                )
        return None

    def _managed(self, target: Target, options: Options) -> Resolved:
        backend, release = target.backend, target.release
        assert release and target.asked
        if not release.install:
            raise RuntimeUnavailableError(f"{backend.title} {target.asked} is not installed. {backend.how_to_get}")
        if release.series != series_of(target.asked):
            raise RuntimeUnavailableError(f"compatlint knows no wheel of {backend.title} {target.asked}; use --python")
        python = store.installed_python(backend, release)
        if not python and (backend.licence or options.offline):
            command = f"compatlint runtimes install {target.name}"
            raise RuntimeUnavailableError(f"{backend.title} {release.series} is not installed; `{command}` gets it")
        worker = self._worker(python or store.install(backend, release, self.progress), backend)
        worker.start()
        if not target.accepts(release.number):
            note = f"No wheel of {backend.title} {target.asked} is known, so {release.version} stands in."
            target = replace(target, notes=(*target.notes, note))
        return Resolved(target, worker)

    def _worker(self, python: Path, backend: Backend) -> Worker:
        assert backend.probe_script
        key = python, backend.name
        return self._workers.setdefault(key, Worker(python, backend.probe_script, backend.module))


def _interpreter(given: Path) -> Path:
    python = python_in(given) if given.is_dir() else Path(shutil.which(given) or given)
    if not python.exists():
        raise UsageError(f"--python {given}: no such interpreter")
    return python.absolute()


def _version(reported: str) -> Version:
    """`4.10.0-dev` and `10.3.0.26` are 4.10.0 and 10.3.0."""
    return Version(".".join(re.findall(r"\d+", reported)[:3]) or "0")


def _pin_advice(target: Target, why: str) -> Target:
    note = f"No version was named, so this is {why}; pin it with --target {target.name}."
    return replace(target, notes=(*target.notes, note))


def _newest(target: Target) -> Target:
    if target.asked:
        return target
    release = target.backend.releases[-1]
    return _pin_advice(
        replace(target, asked=Version(release.series), release=release), "the newest that compatlint knows"
    )


def _as_installed(target: Target, found: Version) -> Target:
    exact = at_version(target.backend, found)
    notes = tuple(dict.fromkeys(target.notes + exact.notes))
    settled = replace(target, asked=target.asked or Version(series_of(found)), release=exact.release, notes=notes)
    return settled if target.asked else _pin_advice(settled, "the one installed")
