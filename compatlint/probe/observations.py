"""What one run on a target can show. Each step of the probe decides on these values, and on nothing else."""

from __future__ import annotations

import re
from dataclasses import dataclass

from compatlint.inputs.samples import Sample
from compatlint.model.graph import Value
from compatlint.results import Effect
from compatlint.runtimes.worker import Stage

_NAMES_AND_SIZES = re.compile(r"'[^']*'|\"[^\"]*\"|\[[^\]]*\]|\([^)]*\)|(?<![:\d])\d+")


@dataclass(frozen=True, kw_only=True)
class Passed:
    """Nothing went wrong, which means only as much as was covered.

    `compared` holds the values that were set beside the reference's and agreed. Those in `suspect` agreed within the
    tolerance of their tensor, but have small elements that are far off for their own size.
    """

    samples: tuple[Sample, ...] = ()
    compared: frozenset[Value] = frozenset()
    suspect: frozenset[Value] = frozenset()
    error: float | None = None
    seconds: float | None = None
    workarounds: tuple[str, ...] = ()
    recipe: tuple[str, ...] = ()  # what the probe says of how it got the model to run


@dataclass(frozen=True, kw_only=True)
class Failed:
    """The first thing that went wrong, in the runtime's own words or as a difference in `value`.

    `sample` is None before anything ran. `right` holds the samples before it, and `ran` all that raised no error.
    """

    stage: Stage
    effect: Effect
    message: str
    sample: Sample | None = None
    value: Value | None = None
    error: float | None = None
    right: tuple[Sample, ...] = ()
    ran: tuple[Sample, ...] = ()
    seconds: float | None = None
    workarounds: tuple[str, ...] = ()

    @property
    def signature(self) -> tuple[str, str]:
        """Equal for two failures with one cause, whatever names and sizes they mention."""
        is_error = self.effect in ("load", "run")
        return self.effect, _NAMES_AND_SIZES.sub("", self.message) if is_error else self.stage

    @property
    def has_loaded(self) -> bool:
        return self.stage not in ("convert", "load")

    @property
    def needs_a_guess(self) -> bool:
        """True when it took inputs from a range that the model may never be given."""
        return self.sample is not None and self.sample.distribution.is_guess


@dataclass(frozen=True)
class Inconclusive:
    """The run could not be made, or its outcome says nothing about the model."""

    reason: str


Observation = Passed | Failed | Inconclusive


def fails_like(observation: Observation, other: Failed) -> bool:
    return isinstance(observation, Failed) and observation.signature == other.signature
