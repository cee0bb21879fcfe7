"""Safe file writing. Every write outside compatlint's temporary and cache folders goes through here."""

from __future__ import annotations

import filecmp
import itertools
import os
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from compatlint.discovery import is_model, readers_of, weights_of
from compatlint.errors import UsageError


class OutputGuard:
    """Writes output files, refusing to overwrite a run's inputs or any model's weights, or to write a file twice.

    Files are replaced atomically, so a failure or an interrupt leaves the old file intact. In each method, `purpose`
    names what is being written, as in "the json report".
    """

    def __init__(self, models: Iterable[Path] = (), other_inputs: Iterable[Path | None] = ()) -> None:
        self._models, self._other_inputs = list(models), [path for path in other_inputs if path]
        self._claims: dict[str, str] = {}
        self._lock = threading.Lock()

    def claim(
        self, destination: Path, purpose: str, *, may_replace: Path | None = None, is_a_model: bool = False
    ) -> None:
        """Reserves a destination, or raises UsageError. `may_replace` is an input that may be overwritten."""
        if _is_a_stream(destination):
            return
        with self._lock:
            owner = self._claims.setdefault(os.path.normcase(os.path.realpath(destination)), purpose)
        problem = f"{owner} goes there too" if owner != purpose else None
        if not problem and destination.is_file() and not (may_replace and is_same_file(destination, may_replace)):
            problem = self._reason_to_keep(destination, is_a_model)
        if problem:
            raise UsageError(f"will not write {purpose} to {destination}: {problem}")

    def _reason_to_keep(self, file: Path, is_a_model: bool) -> str | None:
        if any(is_same_file(file, model) for model in self._models):
            return "it is a model that is being checked"
        inputs = (each for path in self._other_inputs for each in (path.rglob("*") if path.is_dir() else [path]))
        if any(is_same_file(file, each) for each in inputs):
            return "this run reads it"
        if is_model(file):
            return None if is_a_model else "it is a model"
        for model in dict.fromkeys([*self._models, *readers_of(file)]):
            if any(is_same_file(file, weights) for weights in weights_of(model)):
                return f"it holds the weights of {model}"
        return None

    @contextmanager
    def staging(self, destination: Path) -> Iterator[Path]:
        """Yields a folder on the destination's file system, from which `publish` can move files."""
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".compatlint-", dir=destination.parent) as folder:
                yield Path(folder)
        except OSError as error:
            raise UsageError(f"cannot write {destination}: {error.strerror or error}") from None

    def publish(
        self,
        staged: Path,
        destination: Path,
        purpose: str,
        *,
        may_replace: Path | None = None,
        is_a_model: bool = False,
    ) -> None:
        """Claims the destination, and atomically moves a staged file there."""
        self.claim(destination, purpose, may_replace=may_replace, is_a_model=is_a_model)
        with staged.open("rb+") as file:
            os.fsync(file.fileno())
        if destination.is_file():
            shutil.copymode(destination, staged)
        staged.replace(destination)

    def publish_folder(self, staged: Path, destination: Path) -> Path:
        """Moves a staged folder into place, and returns its final path.

        An existing folder may hold the user's files, so it is never replaced: a number is added to the name, unless
        that folder already has the same contents.
        """
        with self._lock:
            names = (destination.with_name(f"{destination.name}-{k}") for k in itertools.count(2))
            for name in itertools.chain([destination], names):
                if not os.path.lexists(name):
                    return staged.rename(name)
                if _has_same_files(name, staged):
                    break
        return name

    def write_text(self, destination: Path, text: str, purpose: str, *, may_replace: Path | None = None) -> None:
        """Writes text to a file atomically, or directly to a stream such as /dev/stdout."""
        content = text.encode(errors="backslashreplace")
        if _is_a_stream(destination):
            destination.write_bytes(content)
            return
        with self.staging(destination) as folder:
            (folder / "text").write_bytes(content)
            self.publish(folder / "text", destination, purpose, may_replace=may_replace)


def is_same_file(a: Path, b: Path) -> bool:
    """Returns whether two paths exist and refer to the same file."""
    try:
        return a.samefile(b)
    except OSError:
        return False


def _is_a_stream(path: Path) -> bool:
    """Returns whether a path is a device or a pipe, such as /dev/stdout."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _has_same_files(folder: Path, staged: Path) -> bool:
    names = [str(file.relative_to(staged)) for file in staged.rglob("*") if file.is_file()]
    return filecmp.cmpfiles(folder, staged, names, shallow=False)[0] == names
