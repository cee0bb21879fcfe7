"""Lets long work say what it is doing, without knowing who listens."""

from collections.abc import Callable
from typing import Literal

# A "status" replaces the one before it. A "notice", such as a download, is worth a line in a log.
Kind = Literal["status", "notice"]
Progress = Callable[[Kind, str], None]


def silent(kind: Kind, message: str) -> None:
    """The listener of callers who want no progress."""
