"""Chooses the installation of a runtime to use for each target, and reuses its worker across models."""

from __future__ import annotations

import importlib.util
import math
import os
import re
import shutil
import signal
import sys
import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.version import Version

from compatlint import interrupt
from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import HostError, RuntimeUnavailableError, UsageError
from compatlint.options import Options
from compatlint.progress import Progress
from compatlint.resources import BACKENDS
from compatlint.runtimes import selftest, store, watchdog
from compatlint.runtimes.interpreters import active_pythons, python_in
from compatlint.runtimes.local import LocalChannel
from compatlint.runtimes.worker import Probe, RuntimeAbsentError, Stage, Worker
from compatlint.targets import Target, at_version, parse_targets, series_of

if TYPE_CHECKING:
    from compatlint.runtimes.remote import Host

_REFERENCE = Probe(
    title="ONNX Runtime",
    script=BACKENDS / "reference.py",
    module="onnxruntime",
    settings={"evaluator": False},
    is_target=False,
)


@dataclass(frozen=True)
class ResolvedTarget:
    """A target with its chosen version and its worker. If a wanted probe is unavailable, `missing` says why."""

    target: Target
    worker: Worker | None = None
    missing: str | None = None

    @property
    def seconds_to_compile(self) -> float:
        """The extra time to allow for a runtime that compiles models."""
        return sum(_compile_limits(self.target).values()) if self.worker else 0


class Pool:
    """The workers of one job: the reference, and one for each runtime and variant that has been requested.

    A target uses the first interpreter that has its runtime. The order is --python, the active environment, our own,
    the `python3` on PATH, and finally one that we install. With --host, only interpreters on that host are used.
    """

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.reference = Worker(Path(sys.executable), _REFERENCE)
        self._hosts: dict[str, Host] = {}
        self._workers: dict[object, Worker] = {}
        self._resolved: dict[object, ResolvedTarget] = {}
        if _handles_signals():
            watchdog.start()

    def abort(self) -> None:
        """Stops every worker permanently. It is safe to call from any thread."""
        for worker in (self.reference, *self._workers.values()):
            worker.abort()
        for host in list(self._hosts.values()):
            host.close()

    def close(self) -> None:
        """Shuts down every worker and ssh connection."""
        for each in (self.reference, *self._workers.values()):
            each.close()
        for host in self._hosts.values():
            host.close()

    def resolve(self, target: Target, options: Options) -> ResolvedTarget:
        """Chooses the version and the worker for a target, installing the runtime if necessary."""
        key = target.name, target.notes, options.probe == "never", options.pythons, options.host, options.offline
        if key not in self._resolved:
            self._resolved[key] = self._resolve(target, options)
        return self._resolved[key]

    def _resolve(self, target: Target, options: Options) -> ResolvedTarget:
        backend, wants_probe = target.backend, options.probe != "never"
        if not backend.probe:
            return ResolvedTarget(_newest(target), missing=f"{backend.title} cannot be run from here")
        if not wants_probe and target.asked:
            return ResolvedTarget(target)
        problems: list[str] = []
        if own := self._from_flags(target, options) or self.find_existing(target, options, problems):
            return own if wants_probe else replace(own, worker=None)
        target = _newest(target)
        if not wants_probe:
            return ResolvedTarget(target)
        try:
            return self._from_cache(target, options)
        except RuntimeUnavailableError as error:
            return ResolvedTarget(target, missing="; ".join([*problems, str(error)]))

    def _from_flags(self, target: Target, options: Options) -> ResolvedTarget | None:
        """Finds the runtime through --python and --host. An interpreter may lack it if it serves another target."""
        complaints = {}
        for python in options.pythons:
            if isinstance(found := self._try_interpreter(python, target, options), ResolvedTarget):
                return found
            complaints[python] = found
        others = [other for other in parse_targets(options.targets) if other.backend.probe]
        for python, complaint in complaints.items():
            if not any(isinstance(self._try_interpreter(python, other, options), ResolvedTarget) for other in others):
                raise UsageError(complaint)
        if not options.host:
            return None
        if isinstance(found := self._try_interpreter(Path("python3"), target, options), ResolvedTarget):
            return found
        raise UsageError(f"{found}; --python names another interpreter there")

    def _try_interpreter(self, python: Path, target: Target, options: Options) -> ResolvedTarget | str:
        """Resolves the target in one named interpreter, or says why not. Raises UsageError if it is broken."""
        title, host = target.backend.title, options.host
        name = f"{python.as_posix()} on {host}" if host else f"--python {python}"
        worker = self._worker(python if host else _interpreter(python), target, options)
        try:
            found = _version(worker.version(Budget((host and options.budget) or math.inf)))
        except OutOfTimeError:
            raise HostError(f"--host {host} cannot be used: it did not answer within the --budget") from None
        except RuntimeAbsentError as error:
            return f"{name} cannot run {title}: {error}"
        except RuntimeUnavailableError as error:
            raise UsageError(f"{name} cannot run {title}: {error}") from None
        if target.accepts(found):
            return ResolvedTarget(_as_installed(target, found), worker)
        return f"{name} has {title} {found}, and the target is {target.name}"

    def find_existing(self, target: Target, options: Options, problems: list[str]) -> ResolvedTarget | None:
        """Finds the runtime in an interpreter that the user already has but did not name.

        An installation that does not work is skipped, and the reason is appended to `problems`.
        """
        backend, release = target.backend, target.release
        ours = [Path(sys.executable)] if importlib.util.find_spec(backend.module) else []
        # Checking the `python3` on PATH costs a Python start-up, so skip it for a release that is in our cache.
        is_cached = release and not target.runs_as.name and store.installed_python(backend, release)
        for python in dict.fromkeys([*active_pythons(), *ours, *([] if is_cached else _python3_on_path())]):
            worker = self._worker(python, target, options)
            try:
                if target.accepts(found := _version(worker.version())):
                    if options.probe != "never":
                        worker.about(Budget())
                    return ResolvedTarget(_as_installed(target, found), worker)
            except RuntimeAbsentError:
                pass
            except (RuntimeUnavailableError, OutOfTimeError) as error:
                problems.append(f"the {backend.title} in {python} does not work ({error})")
            worker.close()
        return None

    def _from_cache(self, target: Target, options: Options) -> ResolvedTarget:
        backend, release = target.backend, target.release
        assert release and target.asked
        if target.runs_as.how_to_get:
            raise RuntimeUnavailableError(f"{target.name} is not installed. {target.runs_as.how_to_get}")
        if not release.install:
            raise RuntimeUnavailableError(f"{backend.title} {target.asked} is not installed. {backend.how_to_get}")
        if release.series != series_of(target.asked):
            raise RuntimeUnavailableError(f"compatlint knows no wheel of {backend.title} {target.asked}; use --python")
        python = store.installed_python(backend, release)
        if not python and (backend.licence or options.offline):
            command = f"compatlint runtimes install {target.name}"
            raise RuntimeUnavailableError(f"{backend.title} {release.series} is not installed; run `{command}`")
        worker = self._worker(python or store.install(backend, release, self.progress), target, options)
        worker.start()
        if not target.accepts(release.number):
            note = f"No wheel of {backend.title} {target.asked} is known, so {release.version} is used instead."
            target = replace(target, notes=(*target.notes, note))
        return ResolvedTarget(target, worker)

    def _worker(self, python: Path, target: Target, options: Options) -> Worker:
        key = options.host, python, target.backend.name, target.runs_as.name
        if key not in self._workers:
            connect = self._host(options.host, options).channel if options.host else LocalChannel
            self._workers[key] = Worker(python, _probe(target), connect)
        return self._workers[key]

    def _host(self, name: str, options: Options) -> Host:
        from compatlint.runtimes.remote import Host

        return self._hosts.setdefault(name, Host(name, options.pythons))


def _handles_signals() -> bool:
    """Returns whether compatlint is the whole program. One that calls the API decides for itself how it stops."""
    handler = signal.getsignal(signal.SIGTERM)
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and getattr(handler, "__module__", None) == interrupt.__name__


def _probe(target: Target) -> Probe:
    backend = target.backend
    assert backend.probe_script
    return Probe(
        title=backend.title,
        script=backend.probe_script,
        module=backend.module,
        executes=backend.evidence == "executed",
        variant=target.runs_as.name,
        settings={name: Options().settings[name] for name in backend.settings},
        self_test=BACKENDS / backend.name / backend.self_test if backend.self_test else selftest.DEFAULT_FOLDER,
        compile_limits=_compile_limits(target),
    )


def _compile_limits(target: Target) -> dict[Stage, float]:
    compile_limits: dict[Stage, float] = {"build": target.backend.build_seconds}
    if target.runs_as.compile_seconds:
        compile_limits["run"] = target.runs_as.compile_seconds
    return compile_limits


def _python3_on_path() -> list[Path]:
    """Finds the first `python3` on PATH other than ours, which pre-commit or a venv may put first."""
    ours = Path(sys.executable).parent.resolve()
    folders = (f for f in map(Path, os.get_exec_path()) if f.is_absolute() and f.resolve() != ours)
    found = shutil.which("python3", path=os.pathsep.join(map(str, folders)))
    return [Path(found)] if found else []


def _interpreter(given: Path) -> Path:
    python = python_in(given) if given.is_dir() else Path(shutil.which(given) or given)
    if not python.exists():
        raise UsageError(f"--python {given}: no such interpreter")
    return python.absolute()


def _version(reported: str) -> Version:
    """Parses a runtime's version string: `4.10.0-dev` and `10.3.0.26` become 4.10.0 and 10.3.0."""
    return Version(".".join(re.findall(r"\d+", reported)[:3]) or "0")


def _with_pin_note(target: Target, why: str) -> Target:
    note = f"No version was named, so this is {why}; pin it with --target {target.name}."
    return replace(target, notes=(*target.notes, note))


def _newest(target: Target) -> Target:
    if target.asked:
        return target
    release = target.backend.releases[-1]
    return _with_pin_note(
        replace(target, asked=Version(release.series), release=release), "the newest that compatlint knows"
    )


def _as_installed(target: Target, found: Version) -> Target:
    exact = at_version(target.backend, found)
    notes = tuple(dict.fromkeys(target.notes + exact.notes))
    settled = replace(target, asked=target.asked or Version(series_of(found)), release=exact.release, notes=notes)
    return settled if target.asked else _with_pin_note(settled, "the one installed")
