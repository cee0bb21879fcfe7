"""What a worker needs from the process that runs its probe, wherever that is. docs/protocol.md has the messages."""

from __future__ import annotations

import json
import queue
import threading
from collections.abc import Sequence
from typing import Any, Protocol

from compatlint.budget import Budget

PROTOCOL = 1
Event = dict[str, Any]


class Channel(Protocol):
    """One life of one process. Every path that goes in or comes out is on this machine."""

    @property
    def is_open(self) -> bool: ...

    def send(self, request: Event, budget: Budget) -> None: ...

    def receive(self, seconds: float, budget: Budget) -> Event | None:
        """None when the process has said nothing for that long. Raises OutOfTimeError when `budget` ends first."""

    def fetch(self, files: Sequence[str], budget: Budget) -> Sequence[str]:
        """Where the files that the last request's events named can be read."""

    def abort(self) -> None:
        """Ends the process. Unlike `close`, it may be called while another thread is waiting."""

    def close(self) -> None: ...


def encode(message: Event) -> bytes:
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> Event | None:
    """None for what is no message: a site hook or a login script may print before the protocol begins."""
    try:
        message = json.loads(line)
    except ValueError:
        return None
    return message if isinstance(message, dict) else None


def next_of(events: queue.SimpleQueue[Event], seconds: float, budget: Budget) -> Event | None:
    try:
        return events.get(timeout=max(min(seconds, budget.left, threading.TIMEOUT_MAX), 0))
    except queue.Empty:
        budget.check()
        return None
