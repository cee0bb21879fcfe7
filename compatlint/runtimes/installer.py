"""Builds a virtual environment with uv."""

from __future__ import annotations

import contextlib
import subprocess
import sys
from pathlib import Path

from compatlint import interrupt
from compatlint.errors import RuntimeUnavailableError
from compatlint.runtimes import pipsettings
from compatlint.runtimes.interpreters import candidates, python_in
from compatlint.targets import Release

_NO_SOLUTION = 1  # uv's exit status when it cannot resolve the packages; a network failure is 2
_POLL_SECONDS = 0.1


class Installer:
    """Installs one release from wheels, using a Python that has them and pip's network settings.

    Nothing is compiled. uv's downloads and temporary files go to `scratch`, which the caller deletes. An interrupt in
    any thread kills uv before it propagates.
    """

    def __init__(self, release: Release, scratch: Path) -> None:
        self._release, self._scratch = release, scratch
        settings = pipsettings.read()
        self._environment = pipsettings.uv_environment(settings, scratch)
        self._environment |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
        self._flags = pipsettings.uv_flags(settings)
        if not release.needs_source:
            self._flags.append("--only-binary=:all:")
        if release.without_dependencies:
            self._flags.append("--no-deps")

    def install(self, folder: Path) -> None:
        """Creates a virtual environment in `folder` and installs the release into it."""
        self._uv("venv", "--python", self._python_with_wheels(), str(folder))
        place = "--python", str(python_in(folder)), "--link-mode=hardlink"  # a symlink into `scratch` would break
        self._uv("pip", "install", *place, *self._flags, *self._release.install)

    def _python_with_wheels(self) -> str:
        (self._scratch / "wanted.txt").write_text("\n".join(self._release.install), encoding="utf-8")
        resolve = "pip", "compile", "wanted.txt", "--python", sys.executable, *self._flags
        refusals: dict[str, str] = {}
        for version, python in candidates(self._release.python):
            status, message = self._run(*resolve, "--python-version", version)
            if not status:
                return python
            if status != _NO_SOLUTION:
                raise RuntimeUnavailableError(message)
            refusals[version] = message
        first, message = next(iter(refusals.items()))
        raise RuntimeUnavailableError(
            f"no wheels were found for this system, with any Python that it supports; build it yourself and pass "
            f"--python. With Python {first}, uv says: {message}"
        )

    def _uv(self, *arguments: str) -> None:
        status, message = self._run(*arguments)
        if status:
            raise RuntimeUnavailableError(message)

    def _run(self, *arguments: str) -> tuple[int, str]:
        from uv import find_uv_bin

        with subprocess.Popen(
            [find_uv_bin(), "--quiet", "--color=never", "--cache-dir=cache", *arguments],
            cwd=self._scratch,  # away from the project, whose uv settings could name any index or interpreter
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,  # so that one signal ends uv's children too
        ) as process:
            try:
                stderr = _wait(process)
            except BaseException:
                interrupt.kill(process)
                process.wait()
                raise
        interrupt.raise_if_stopped("uv", process.returncode)
        return process.returncode, " ".join(stderr.decode(errors="replace").split()).removeprefix("error: ")


def _wait(process: subprocess.Popen[bytes]) -> bytes:
    while True:
        interrupt.raise_if_signalled()
        with contextlib.suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_POLL_SECONDS)[1]
