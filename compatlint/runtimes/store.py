"""Keeps one virtual environment for each installed release, in the user's cache folder."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from compatlint import interrupt
from compatlint.errors import RuntimeUnavailableError
from compatlint.progress import Progress
from compatlint.resources import cache_folder
from compatlint.runtimes.interpreters import python_in
from compatlint.targets import Backend, Release

_COMPLETE = "complete"  # written last, so that an interrupted install is never used
_POLL_SECONDS = 0.1


def folder_of(backend: Backend, release: Release) -> Path:
    """Returns the folder in which a release is, or would be, installed."""
    return cache_folder() / "runtimes" / f"{backend.name}-{release.version}"


def installed_python(backend: Backend, release: Release) -> Path | None:
    """Returns the interpreter of a completely installed release, or None."""
    folder = folder_of(backend, release)
    return python_in(folder) if _is_complete(folder) else None


def _is_complete(folder: Path) -> bool:
    # os.path.exists, unlike Path.exists, is False for a folder that cannot be read.
    return all(map(os.path.exists, (folder / _COMPLETE, python_in(folder))))


def install(backend: Backend, release: Release, progress: Progress) -> Path:
    """Installs a release if necessary, and returns its interpreter. Concurrent runs install it only once."""
    folder, title = folder_of(backend, release), f"{backend.title} {release.version}"
    if not release.install:
        raise RuntimeUnavailableError(f"compatlint cannot install {title}. {backend.how_to_get}".strip())
    with _locked(folder, progress):
        if python := installed_python(backend, release):
            return python
        progress("notice", f"Installing {title} into {folder} (once)")
        try:
            _build(release, folder)
        except RuntimeUnavailableError as error:
            raise RuntimeUnavailableError(f"{title} could not be installed: {error}") from None
    return python_in(folder)


def _build(release: Release, folder: Path) -> None:
    from compatlint.runtimes.installer import Installer

    scratch = folder.with_name(f"{folder.name}.scratch")

    def tidy() -> None:
        shutil.rmtree(scratch, ignore_errors=True)
        if not _is_complete(folder):
            shutil.rmtree(folder, ignore_errors=True)

    tidy()  # after a run that was killed outright
    try:
        scratch.mkdir()
        Installer(release, scratch).install(folder)
        (folder / _COMPLETE).touch()
    finally:
        tidy()


def remove(backend: Backend, release: Release, progress: Progress) -> bool:
    """Deletes an installed release. Returns False if it was not installed."""
    folder = folder_of(backend, release)
    if not folder.exists():
        return False
    with _locked(folder, progress):
        (folder / _COMPLETE).unlink(missing_ok=True)
        shutil.rmtree(folder)
    return True


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        progress("status", f"waiting for {folder.name}")
        lock = FileLock(folder.with_name(f"{folder.name}.lock"))
        try:
            while not lock.is_locked:
                interrupt.raise_if_signalled()
                with suppress(Timeout):
                    lock.acquire(timeout=_POLL_SECONDS)
            yield
        finally:
            lock.release()
    except OSError as error:
        raise RuntimeUnavailableError(
            f"cannot write to the cache {cache_folder()}: {error.strerror or error}; "
            f"set COMPATLINT_CACHE to another folder"
        ) from None
