"""The callback through which long-running work reports its progress."""

from collections.abc import Callable
from typing import Literal

# A "status" replaces the one before it. A "notice", such as a download, is worth a line in a log.
# A "milestone" is a status that a log gets at once, if the work after it may take long.
Kind = Literal["status", "milestone", "notice"]
Progress = Callable[[Kind, str], None]


def silent(kind: Kind, message: str) -> None:
    """Discards progress messages."""
