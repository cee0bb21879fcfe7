"""The possible outcomes of one run on a target. Every later step of the probe decides on these alone."""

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
    """A run in which nothing went wrong.

    `compared` holds the values that were compared with the reference and agreed. Those in `suspect` could hide an
    error in the values before them. `bound` explains an `error` that is above the tolerance.
    """

    samples: tuple[Sample, ...] = ()
    compared: frozenset[Value] = frozenset()
    suspect: frozenset[Value] = frozenset()
    error: float | None = None
    bound: str | None = None
    seconds: float | None = None
    workarounds: tuple[str, ...] = ()
    repeats: tuple[float, ...] = ()  # the times of the runs at the first sizes that followed another at those
    recipe: tuple[str, ...] = ()  # what the probe says of how it got the model to run


@dataclass(frozen=True, kw_only=True)
class Failed:
    """The first thing that went wrong, in the runtime's own words or as a difference in `value`.

    `sample` is None before anything ran. `right` holds the samples before it, and `ran` all that raised no error.
    `before` is the outcome of the samples in `right`.
    """

    stage: Stage
    effect: Effect
    message: str
    sample: Sample | None = None
    value: Value | None = None
    error: float | None = None
    right: tuple[Sample, ...] = ()
    ran: tuple[Sample, ...] = ()
    before: Passed = Passed()
    seconds: float | None = None
    workarounds: tuple[str, ...] = ()

    @property
    def signature(self) -> tuple[str, str]:
        """Equal for two failures with one cause, whatever names and sizes they mention."""
        is_error = self.effect in ("load", "run")
        return self.effect, _NAMES_AND_SIZES.sub("", self.message) if is_error else self.stage

    @property
    def has_loaded(self) -> bool:
        """Whether the runtime got past loading the model."""
        return self.stage not in ("convert", "load")

    @property
    def needs_a_guess(self) -> bool:
        """Whether it took values or sizes that the model may never be given."""
        return self.sample is not None and self.sample.is_guess


@dataclass(frozen=True)
class Inconclusive:
    """The run could not be made, or its outcome says nothing about the model."""

    reason: str


Observation = Passed | Failed | Inconclusive


def fails_like(observation: Observation, other: Failed) -> bool:
    """Returns whether the observation is a failure with the same cause as `other`."""
    return isinstance(observation, Failed) and observation.signature == other.signature
