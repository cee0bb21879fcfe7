"""The time that one model's check may take."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field


class OutOfTimeError(Exception):
    """The time budget, or the limit named in the message, ran out. This is not a fault of the model."""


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
