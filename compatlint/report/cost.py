"""Describes what a repair costs beside its original."""

from __future__ import annotations

from compatlint.results import Fixed, Latency

_SMALLEST_CHANGE = 0.05  # below this, two latencies count as the same


def labelled(fixed: Fixed) -> list[tuple[str, str]]:
    """Returns each measure with its description, which is empty if it was not taken."""
    return [("size", _describe_size(fixed)), ("latency", _describe_latency(fixed))]


def _describe_size(fixed: Fixed) -> str:
    """Describes the file's size and its number of nodes, before and after."""
    before, after = fixed.cost_before, fixed.cost_after
    if not before or not after or not fixed.changes:
        return ""
    growth = round(100 * (after.size / before.size - 1))
    return f"{_size(before.size)} to {_size(after.size)} ({growth:+}%), and {before.nodes:,} to {after.nodes:,} nodes"


def _describe_latency(fixed: Fixed) -> str:
    """Describes the time of one run on the target, beside the original's if that was timed too."""
    before, after = (cost.latency if cost else None for cost in (fixed.cost_before, fixed.cost_after))
    if not after:
        return ""
    if not before:
        return _time(after) + (", on a machine too noisy to be sure" if after.is_noisy else "")
    times = f"{_time(before)} to {_time(after)}"
    if before.is_noisy or after.is_noisy or not before.seconds:
        return f"{times}, but the machine was too noisy to tell them apart"
    if abs(change := after.seconds / before.seconds - 1) <= max(_SMALLEST_CHANGE, before.spread + after.spread):
        return f"{times} (no measurable change)"
    return f"{times} ({change:+.0%})"


def _size(size: int) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return f"{size} bytes"


def _time(latency: Latency) -> str:
    return f"{latency.seconds:.2f} s" if latency.seconds >= 0.9995 else f"{latency.seconds * 1e3:.3g} ms"
