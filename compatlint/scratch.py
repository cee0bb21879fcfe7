"""The temporary files of one model's check."""

from __future__ import annotations

import itertools
import shutil
import tempfile
from functools import cached_property
from pathlib import Path


class Scratch:
    """A temporary folder that is created on first use, since a rules-only check needs none."""

    def __init__(self, parent: Scratch | None = None) -> None:
        self._parent, self._names = parent, itertools.count()

    @cached_property
    def folder(self) -> Path:
        """The folder's path. The first access creates it."""
        return Path(tempfile.mkdtemp(prefix="compatlint-", dir=self._parent.folder if self._parent else None))

    def new_path(self, suffix: str = "") -> Path:
        """Returns an unused path in the folder."""
        return self.folder / f"{next(self._names)}{suffix}"

    def close(self) -> None:
        """Deletes the folder, if it was created."""
        if folder := vars(self).pop("folder", None):
            shutil.rmtree(folder, ignore_errors=True)
