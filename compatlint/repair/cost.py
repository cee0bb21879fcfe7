"""Measures what a model costs: its size, its nodes and its latency on a target."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.model.io.load import Model
from compatlint.results import Cost, Latency

_SECONDS_FOR_TIMING = 0.5
_MIN_RUNS, _MAX_RUNS = 3, 15
_SHARE_FOR_TIMING = 0.25  # of the budget that is left
_NOISY_SPREAD = 0.25  # of the median


def cost_of(model: Model, latency: Latency | None) -> Cost:
    """Returns a model's cost. A Constant node counts as a weight, and not as a node."""
    return Cost(model.size, sum(node.op != "Constant" for node in model.nodes), latency)


def measure_latency(
    time_runs: Callable[[int], Sequence[float]], one_run: float, budget: Budget, known: Sequence[float] = ()
) -> Latency | None:
    """Times a model for about half a second, or returns None if that cannot be done. A repair never depends on it.

    `time_runs` runs the loaded model that many times, and returns the time of each run. `one_run` is the probe's
    rough time. `known` holds times after a warm-up that were already taken, which are enough for a slow model.
    """
    runs = max(_MIN_RUNS, round(_SECONDS_FOR_TIMING / max(one_run, _SECONDS_FOR_TIMING / _MAX_RUNS)))
    times = known
    if len(known) < runs and (1 + runs) * one_run <= _SHARE_FOR_TIMING * budget.left:
        with suppress(OutOfTimeError, RuntimeUnavailableError):
            times = time_runs(1 + runs)[1:] or known  # the first run allocates memory and compiles kernels
    if len(times) < _MIN_RUNS:
        return None
    low, median, high = statistics.quantiles(times, n=4)
    spread = (high - low) / median if median else 0
    return Latency(median, spread, len(times), spread > _NOISY_SPREAD)
