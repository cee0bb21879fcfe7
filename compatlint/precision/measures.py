"""Puts the measures of drift into words, for findings and notes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from compatlint.model.graph import Value
from compatlint.numerics.drift import Drift, Measure, Reading
from compatlint.precision.simulation import Run

_MOST_OUTPUTS = 12  # a detector has up to three for each scale, and a decoder two for each layer
_WORST_OUTPUTS = 3
_NAMES: dict[Measure, str] = {
    "relative_l2": "the relative L2 error",
    "centered_l2": "the relative L2 error of the differences between logits",
    "flipped_margin": "the lead of a class that loses first place",
    "worst_slice": "the relative L2 error of the worst row or channel",
    "affected": "the share of values affected",
    "worst_value": "the relative error of the worst value",
}


def describe_reading(reading: Reading) -> str:
    """Returns a clause that gives one measure and its limit."""
    show = _percentage if reading.measure == "affected" else _number
    return f"{_NAMES[reading.measure]} is {show(reading.value)} (limit {show(reading.limit)})"


def describe_failure(value: Value, drift: Drift) -> str:
    """Returns a sentence, without its full stop, that says why a value fails."""
    if math.isinf(drift["relative_l2"]):
        return f"{value.name!r} is infinite, NaN or of another shape"
    failed = next(reading for reading in drift.readings if reading.excess > 1)  # the most familiar come first
    return f"In {value.name!r}, {describe_reading(failed)}"


def describe_outputs(runs: Sequence[Run]) -> Iterator[str]:
    """Yields a note for each output, on its worst sample. Of many outputs, all but the worst few share one note."""
    drifts = {value: max((run.outputs[value] for run in runs), key=_badness) for value in runs[0].outputs}
    shown = list(drifts)
    if len(shown) > _MOST_OUTPUTS:
        shown = sorted(shown, key=lambda value: _badness(drifts[value]), reverse=True)[:_WORST_OUTPUTS]
    for value in shown:
        yield f"FP16 drift of {value.name!r}: {_summary(drifts[value])}."
    if rest := [drift for value, drift in drifts.items() if value not in shown]:
        error, affected = max(drift["relative_l2"] for drift in rest), max(drift["affected"] for drift in rest)
        cosines = [drift.cosine for drift in rest if drift.cosine is not None]
        cosine = f"cosine similarity down to {min(cosines):.6f}, " if cosines else ""
        yield (
            f"FP16 drift of the other {len(rest)} outputs: relative L2 error up to {_number(error)}, {cosine}"
            f"up to {_percentage(affected)} of values affected."
        )


def _badness(drift: Drift) -> float:
    return drift.excess


def _summary(drift: Drift) -> str:
    parts = []
    if any(reading.measure == "relative_l2" for reading in drift.readings):
        parts.append(f"relative L2 error {_number(drift['relative_l2'])}")
    if drift.cosine is not None:
        parts.append(f"cosine similarity {drift.cosine:.6f}")
    error = drift["worst_value"]
    detail = f"the worst by {_number(error)}" if math.isfinite(error) else "some not finite"
    worst = f" ({detail})" if drift["affected"] else ""
    parts.append(f"{_percentage(drift['affected'])} of values affected{worst}")
    if drift.top1:
        parts.append(f"same top-1 in {drift.top1.agreeing:,} of {drift.top1.rows:,}")
    return ", ".join(parts)


def _number(value: float) -> str:
    return f"{value:.2g}" if math.isfinite(value) else "infinite"


def _percentage(share: float) -> str:
    return "under 0.01%" if 0 < share < 0.0001 else f"{round(100 * share, 2):.3g}%"
