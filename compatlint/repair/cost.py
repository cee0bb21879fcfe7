"""Compares what a model costs before and after a repair: its size, its nodes and its latency on a target."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from compatlint.model.io.load import Model

_SECONDS_FOR_TIMING = 1.0
_MIN_RUNS, _MAX_RUNS = 3, 15
_NOISY_SPREAD = 0.25  # of the median
_SMALLEST_CHANGE = 0.05  # below this, two latencies count as the same


@dataclass(frozen=True)
class Latency:
    """The median time of repeated runs after a warm-up. `spread` is their interquartile range over that median."""

    seconds: float
    spread: float
    runs: int

    @classmethod
    def of(cls, times: Sequence[float]) -> Latency:
        """Summarises the times of runs, which must not include the warm-up."""
        low, median, high = statistics.quantiles(times, n=4)
        return cls(median, (high - low) / median if median else 0, len(times))

    @property
    def is_noisy(self) -> bool:
        """Whether the runs differed too much for their median to mean anything."""
        return self.spread > _NOISY_SPREAD


@dataclass(frozen=True)
class Cost:
    """A model's size in bytes, with its external weights, its nodes, and its latency where it runs."""

    size: int
    nodes: int
    latency: Latency | None = None

    @classmethod
    def of(cls, model: Model, latency: Latency | None = None) -> Cost:
        """Measures a model. A Constant node counts as a weight, and not as a node."""
        return cls(model.size, sum(node.op != "Constant" for node in model.nodes), latency)


def measure_latency(time_runs: Callable[[int], Sequence[float]], one_run: float | None) -> Latency | None:
    """Times a model for about a second, or returns None if it does not run.

    `time_runs` runs the loaded model that many times, and returns the time of each run. `one_run` is the probe's
    rough time, which is None for a model that did not run.
    """
    if one_run is None:
        return None
    runs = max(_MIN_RUNS, int(_SECONDS_FOR_TIMING / max(one_run, _SECONDS_FOR_TIMING / _MAX_RUNS)))
    times = time_runs(1 + runs)[1:]  # the first run allocates memory and compiles kernels
    return Latency.of(times) if len(times) >= _MIN_RUNS else None


def describe_change(before: Cost, after: Cost) -> list[str]:
    """Returns a sentence on the size and the nodes, and one on the latency if the repair was timed."""
    growth = f"{after.size / before.size - 1:+.0%}".replace("-0%", "+0%")
    sentences = [
        f"Size: {_size(before.size)} to {_size(after.size)} ({growth}). Nodes: {before.nodes} to {after.nodes}."
    ]
    if after.latency:
        sentences.append(f"Latency: {_latency_change(before.latency, after.latency)}.")
    return sentences


def _latency_change(before: Latency | None, after: Latency) -> str:
    if before is None:
        caveat = ", on a machine too noisy to be sure" if after.is_noisy else ""
        return f"{_time(after.seconds)}{caveat}; the original does not run there"
    times, change = f"{_time(before.seconds)} to {_time(after.seconds)}", after.seconds / before.seconds - 1
    if before.is_noisy or after.is_noisy:
        return f"{times}, but the machine was too noisy to tell them apart"
    if abs(change) <= max(_SMALLEST_CHANGE, before.spread + after.spread):
        return f"{times} (no measurable change)"
    return f"{times} ({change:+.0%})"


def _size(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} bytes"


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"
