"""The time that one model's check may take."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from compatlint.errors import CompatlintError

# Once the budget has run out, this much is left for reporting what is known and writing the best repair so far. It is
# processor time, so that a busy machine does not lose that report.
_GRACE_SECONDS, _GRACE_SHARE = 2.0, 0.25


class OutOfTimeError(Exception):
    """The time budget, or the limit named in the message, ran out. This is not a fault of the model."""


class OverdueError(CompatlintError):
    """The budget and its grace period both ran out inside compatlint's own work, so there is nothing to report."""


@dataclass(frozen=True)
class Budget:
    """A time limit that starts when it is created."""

    seconds: float = math.inf
    started: float = field(default_factory=time.monotonic)

    @property
    def left(self) -> float:
        """The seconds that remain; negative once the limit has passed."""
        return self.started + self.seconds - time.monotonic()

    def check(self) -> None:
        """Raises OutOfTimeError if no time remains."""
        if self.left <= 0:
            raise OutOfTimeError

    def share(self, fraction: float) -> Budget:
        """Returns a budget for a fraction of the remaining time, so that later stages still get some."""
        return Budget(self.left * fraction)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Makes `checkpoint` apply this budget to the calling thread."""
        token = _deadline.set(_Deadline(self))
        try:
            yield
        finally:
            _deadline.reset(token)


@dataclass
class _Deadline:
    budget: Budget
    end_of_grace: float | None = None

    def has_passed(self) -> bool:
        if self.budget.left > 0:
            return False
        if self.end_of_grace is None:
            self.end_of_grace = time.thread_time() + max(_GRACE_SECONDS, _GRACE_SHARE * self.budget.seconds)
        return time.thread_time() > self.end_of_grace


_deadline: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


def checkpoint() -> None:
    """Raises OverdueError if an enforced budget is long past. Each pass over a model's nodes calls it for each node."""
    if (deadline := _deadline.get()) and deadline.has_passed():
        raise OverdueError("the time budget ran out while its graph was analysed; --budget allows more")
