"""Replaces a file in one step, so that a failure or an interrupt leaves the old one whole."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compatlint.errors import UsageError


@contextmanager
def staging_for(destination: Path) -> Iterator[Path]:
    """Yields a folder on the destination's file system, from which `publish` can move files."""
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".compatlint-", dir=destination.parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise UsageError(f"cannot write {destination}: {error.strerror or error}") from None


def publish(staged: Path, destination: Path) -> None:
    with staged.open("rb+") as file:
        os.fsync(file.fileno())
    if destination.is_file():
        shutil.copymode(destination, staged)
    staged.replace(destination)


def write_text(destination: Path, text: str) -> None:
    content = text.encode(errors="backslashreplace")
    if destination.exists() and not destination.is_file() and not destination.is_dir():  # /dev/stdout, or a pipe
        destination.write_bytes(content)
        return
    with staging_for(destination) as folder:
        (folder / "text").write_bytes(content)
        publish(folder / "text", destination)
