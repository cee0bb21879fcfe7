"""The temporary files of one model's check."""

from __future__ import annotations

import itertools
import shutil
import tempfile
from functools import cached_property
from pathlib import Path


class Scratch:
    """A folder that is made on first use, since a check by rules needs none, and deleted by `close`."""

    def __init__(self, parent: Scratch | None = None) -> None:
        self._parent, self._names = parent, itertools.count()

    @cached_property
    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="compatlint-", dir=self._parent.folder if self._parent else None))

    def new_path(self, suffix: str = "") -> Path:
        return self.folder / f"{next(self._names)}{suffix}"

    def close(self) -> None:
        if folder := vars(self).pop("folder", None):
            shutil.rmtree(folder, ignore_errors=True)
