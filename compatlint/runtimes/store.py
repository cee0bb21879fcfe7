"""Keeps one virtual environment for each installed release, in the user's cache folder."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compatlint.errors import RuntimeUnavailableError
from compatlint.progress import Progress
from compatlint.resources import cache_folder
from compatlint.runtimes.interpreters import find_python, python_in
from compatlint.targets import Backend, Release

_COMPLETE = "complete"  # written last, so that an interrupted install is never used


def folder_of(backend: Backend, release: Release) -> Path:
    return cache_folder() / "runtimes" / f"{backend.name}-{release.version}"


def installed_python(backend: Backend, release: Release) -> Path | None:
    folder = folder_of(backend, release)
    # os.path.exists, unlike Path.exists, is False for a folder that cannot be read.
    return python_in(folder) if all(map(os.path.exists, (folder / _COMPLETE, python_in(folder)))) else None


def install(backend: Backend, release: Release, progress: Progress) -> Path:
    folder, title = folder_of(backend, release), f"{backend.title} {release.version}"
    if not release.install:
        raise RuntimeUnavailableError(f"compatlint cannot install {title}. {backend.how_to_get}".strip())
    with _locked(folder, progress):
        if python := installed_python(backend, release):
            return python
        progress("notice", f"Installing {title} into {folder} (once)")
        shutil.rmtree(folder, ignore_errors=True)
        try:
            _uv(title, "venv", "--python", find_python(release.python), str(folder))
            _uv(title, "pip", "install", "--python", str(python_in(folder)), *release.install)
            (folder / _COMPLETE).touch()
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return python_in(folder)


def remove(backend: Backend, release: Release, progress: Progress) -> bool:
    folder = folder_of(backend, release)
    if not folder.exists():
        return False
    with _locked(folder, progress):
        (folder / _COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(folder)
    return True


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        progress("status", f"waiting for {folder.name}")
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            yield
    except OSError as error:
        raise RuntimeUnavailableError(
            f"cannot write to the cache {cache_folder()}: {error.strerror or error}; "
            f"set COMPATLINT_CACHE to another folder"
        ) from None


def _uv(title: str, *arguments: str) -> None:
    from uv import find_uv_bin

    environment = dict(os.environ)
    # uv does not read pip's settings, and a user behind a mirror has usually set only those.
    if (index := environment.get("PIP_INDEX_URL")) and not any(
        name.startswith("UV_") and "INDEX" in name for name in environment
    ):
        environment["UV_DEFAULT_INDEX"] = index
    done = subprocess.run(
        [find_uv_bin(), "--quiet", "--no-cache", "--color", "never", *arguments],
        # Away from the project, whose uv settings could name any index or interpreter.
        cwd=cache_folder(),
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        reason = " ".join(done.stderr.decode(errors="replace").split()).removeprefix("error: ")
        raise RuntimeUnavailableError(f"{title} could not be installed: {reason}")
