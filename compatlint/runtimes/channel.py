"""The interface between a worker and the local or remote process that runs its probe. See docs/protocol.md."""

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
    """A connection to one probe process. All paths that go in or come out are paths on this machine."""

    @property
    def is_open(self) -> bool:
        """Whether the process can take a request."""

    def send(self, request: Event, budget: Budget) -> None:
        """Sends a request to the process."""

    def receive(self, seconds: float, budget: Budget) -> Event | None:
        """Waits for the next event. Returns None after `seconds`; raises OutOfTimeError if `budget` ends first."""

    def fetch(self, files: Sequence[str], budget: Budget) -> Sequence[str]:
        """Makes the output files of the last request readable here, and returns their local paths."""

    def abort(self) -> None:
        """Ends the process. Unlike `close`, it may be called while another thread is waiting."""

    def close(self) -> None:
        """Ends the process and releases its resources."""


def encode(message: Event) -> bytes:
    """Serialises a message as one line of JSON."""
    return json.dumps(message).encode() + b"\n"


def decode(line: bytes) -> Event | None:
    """Parses one line as a message.

    Returns None for any other line, since a site hook or a login script may print before the protocol begins.
    """
    try:
        message = json.loads(line)
    except ValueError:
        return None
    return message if isinstance(message, dict) else None


def next_event(events: queue.SimpleQueue[Event], seconds: float, budget: Budget) -> Event | None:
    """Takes the next event from a queue. Returns None after `seconds`; raises OutOfTimeError if `budget` ends."""
    try:
        return events.get(timeout=max(min(seconds, budget.left, threading.TIMEOUT_MAX), 0))
    except queue.Empty:
        budget.check()
        return None
