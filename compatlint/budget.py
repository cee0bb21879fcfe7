"""The time that one model's check may take."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field


class OutOfTimeError(Exception):
    """The budget ran out, or the limit that the message names. This says nothing about the model."""


@dataclass(frozen=True)
class Budget:
    seconds: float = math.inf
    started: float = field(default_factory=time.monotonic)

    @property
    def left(self) -> float:
        return self.started + self.seconds - time.monotonic()

    def check(self) -> None:
        if self.left <= 0:
            raise OutOfTimeError

    def share(self, fraction: float) -> Budget:
        """A part of what is left, for a stage that others must follow."""
        return Budget(self.left * fraction)
