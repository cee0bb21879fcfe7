"""Measures how far the FP16 simulation moves a tensor, and decides whether that is too far."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.numerics import tolerances
from compatlint.numerics.compare import absolute_errors, mask_elements, slice_peaks
from compatlint.numerics.tolerances import Tolerance

Measure = Literal["relative_l2", "centered_l2", "flipped_margin", "worst_slice", "affected", "worst_value"]
# Inner values are compared within this range, so that a mask of -1e9 equals one of -inf, and no square overflows.
COMPARED = (-2 * float(np.finfo(np.float16).max), 1e15)
_CHOICES = ("ArgMax", "ArgMin", "Hardmax", "TopK")


class ClassAxis(NamedTuple):
    """The axis along which a tensor holds one score for each class, as logits or as probabilities."""

    axis: int
    holds_probabilities: bool = False


class Reading(NamedTuple):
    """One measure's value, and the limit that it must stay within."""

    measure: Measure
    value: float
    limit: float

    @property
    def excess(self) -> float:
        """The value as a multiple of its limit. Above 1, the tensor fails."""
        return self.value / self.limit


@dataclass(frozen=True)
class Top1:
    """In how many rows of class scores both precisions pick the same class."""

    agreeing: int
    rows: int


@dataclass(frozen=True)
class Drift:
    """How a tensor in FP16 differs from the same tensor in FP32. docs/fp16.md defines each measure.

    The cosine similarity has no limit of its own, because a small relative L2 error implies a high one.
    """

    readings: tuple[Reading, ...]
    cosine: float | None = None
    top1: Top1 | None = None

    def __getitem__(self, measure: Measure) -> float:
        return max((reading.value for reading in self.readings if reading.measure == measure), default=0)

    @property
    def worst(self) -> Reading:
        """The reading that is highest in proportion to its limit."""
        return max(self.readings, key=lambda reading: reading.excess)

    @property
    def excess(self) -> float:
        """The worst reading as a multiple of its limit. Above 1, the tensor fails."""
        return self.worst.excess


def measure_drift(exact: np.ndarray, half: np.ndarray, tolerance: float, classes: ClassAxis | None = None) -> Drift:
    """Compares a tensor in FP16 with the same tensor in FP32. An infinity in FP32 only must not become NaN.

    `tolerance` is the relative L2 error allowed. The other limits move in proportion to it.
    """
    if exact.shape != half.shape or exact.dtype.kind != "f" or not exact.size:
        return _exact_match(exact, half, tolerance)
    widening = tolerance / tolerances.FP16_RELATIVE_L2
    with np.errstate(all="ignore"):
        errors = absolute_errors(exact, half, Tolerance(compares_infinities=False)).astype(np.float64)
        errors = np.where(np.isnan(half) & ~np.isnan(exact), np.inf, errors)  # an overflow plus a mask of -inf
        is_mask = mask_elements(exact)
        is_data = np.isfinite(exact) & ~is_mask
        data, half_data, data_errors = (np.where(is_data, each, np.float64(0)) for each in (exact, half, errors))
        floor = _smallest_scale(data, tolerance)
        relative = errors / np.where(is_mask, np.abs(exact), np.maximum(slice_peaks(np.abs(data)), floor))
        l2 = _rms(data_errors) / max(_rms(data), tolerances.NEAR_ZERO / tolerance)
        if is_mask.any():  # what looks like a mask may be data too
            l2 = max(l2, _rms(errors[is_mask]) / _rms(exact[is_mask].astype(np.float64)))
        affected = np.mean(relative > affected_error(tolerance))
        readings = [
            Reading("relative_l2", float(l2) if np.isfinite(errors).all() else math.inf, tolerance),
            Reading("worst_slice", _worst_slice(data, data_errors, floor), tolerances.FP16_WORST_SLICE * widening),
            Reading("affected", float(affected), tolerances.FP16_AFFECTED_SHARE),
            Reading("worst_value", float(relative.max()), _worst_value_limit(exact.shape) * widening),
        ]
        if not np.isfinite(errors).all():
            return Drift(tuple(readings))
        if not classes or not exact.ndim or exact.shape[classes.axis] < 2:
            return Drift(tuple(readings), _cosine(data, half_data))
        scores = _Scores(*(_as_rows(each, classes.axis) for each in (exact, half, is_data)))
        readings += scores.readings(tolerance, holds_probabilities=classes.holds_probabilities)
        return Drift(tuple(readings), _cosine(data, half_data), scores.top1())


def relative_l2_error(squared_errors: float, squares: float) -> float:
    """Returns the norm of the error over the norm of the value, from their sums of squares."""
    if math.isnan(squares) or not squared_errors:  # nothing is asked of what is NaN in FP32 too
        return 0
    return math.sqrt(squared_errors / squares) if squares and not math.isnan(squared_errors) else math.inf


def step_input_drift(
    node: Node, exact: np.ndarray, half: np.ndarray, tolerance: float, classes: ClassAxis | None = None, picks: int = 1
) -> Drift:
    """Compares the input of a step function, which is judged in place of its result. `picks` is a TopK's k."""
    if node.op in _CHOICES and exact.shape == half.shape and _overflow_decides(node, exact, half, picks, tolerance):
        return Drift((Reading("relative_l2", math.inf, tolerance),))
    exact, half = np.clip(exact, *COMPARED), np.clip(half, *COMPARED)
    drift = measure_drift(exact, half, tolerance, classes)
    # Past 2048, FP16 skips whole numbers. That is a small relative error, and still another index.
    if node.op in operators.ROUNDING and exact.shape == half.shape and np.any(np.abs(half - exact) >= 1):
        return Drift((*drift.readings, _wrong_integer(1)), drift.cosine)
    return drift


def summed_drift(squared_errors: float, squares: float, tolerance: float) -> Drift:
    """Returns the drift of a value of which only the sums of squares were kept."""
    return Drift((Reading("relative_l2", relative_l2_error(squared_errors, squares), tolerance),))


def affected_error(tolerance: float) -> float:
    """Returns the relative error above which a single value counts as affected."""
    return tolerances.FP16_AFFECTED * tolerance / tolerances.FP16_RELATIVE_L2


def onset_error(drift: Drift, tolerance: float) -> float:
    """Returns the relative L2 error above which an inner value counts as being on the way to this drift.

    One wrong row leaves the whole tensor's error within the tolerance, so that alone would not lead to its source.
    """
    return min(tolerance, max(drift["relative_l2"] / tolerances.FP16_SAME_CAUSE, tolerances.FP16_ORDINARY_L2))


def _overflow_decides(node: Node, exact: np.ndarray, half: np.ndarray, picks: int, tolerance: float) -> bool:
    """Returns whether a node picks a value that is infinite in FP16, from among such values that differ in FP32."""
    if not exact.ndim or not exact.size:
        return False
    sign = 1 if node.op != "ArgMin" and node.attribute("largest", 1) else -1
    exact, half = (_as_rows(sign * each, node.attribute("axis", -1)) for each in (exact, half))
    ranked = np.take_along_axis(half, np.argsort(-exact, -1, kind="stable")[:, :picks], -1)
    is_tied = np.isinf(half) & ((half == ranked[:, :1]) | (half == ranked[:, -1:]))
    highest, lowest = exact.max(-1, where=is_tied, initial=-np.inf), exact.min(-1, where=is_tied, initial=np.inf)
    return bool(np.any(is_tied.any(-1) & ~np.isclose(highest, lowest, rtol=tolerance)))


def _exact_match(exact: np.ndarray, half: np.ndarray, tolerance: float) -> Drift:
    """Compares tensors for which no error is small: integers, booleans, strings, and those whose shapes differ."""
    if exact.shape != half.shape:
        return Drift((Reading("relative_l2", math.inf, tolerance),))
    differs = exact != half
    share = Reading("affected", float(differs.sum() / max(differs.size, 1)), math.inf)
    return Drift((_wrong_integer(float(differs.any())), share))


def _wrong_integer(error: float) -> Reading:
    """No tolerance makes another integer acceptable."""
    return Reading("worst_value", error, tolerances.FP16_WORST_VALUE)


def _worst_value_limit(shape: tuple[int, ...]) -> float:
    """Returns a tighter limit where values are read one by one, as in a vector of scores or a list of boxes."""
    long_axes = sum(length >= tolerances.SMALLEST_SLICE for length in shape)
    return tolerances.FP16_WORST_VALUE if long_axes > 1 else tolerances.FP16_WORST_LONE_VALUE


def _smallest_scale(data: np.ndarray, tolerance: float) -> float:
    """Returns the least that an error is divided by, so that noise in values near zero does not count as drift."""
    from_peak = min(float(np.abs(data).max()) * tolerances.SMALLEST_SCALE, tolerances.FP16_SCORE_SCALE)
    return max(from_peak, tolerances.NEAR_ZERO / tolerance)


def _rms(array: np.ndarray, axes: tuple[int, ...] | None = None) -> np.ndarray:
    return np.sqrt(np.mean(np.square(array), axes))


def _cosine(exact: np.ndarray, half: np.ndarray) -> float | None:
    norms = _rms(exact) * _rms(half)
    return float(np.mean(exact * half) / norms) if norms else None


def _worst_slice(data: np.ndarray, errors: np.ndarray, floor: float) -> float:
    """Returns the largest relative L2 error of any row, and of any slice at one index of an axis, such as a channel."""
    worst = (_rms(errors, axes) / np.maximum(_rms(data, axes), floor) for axes in _slice_axes(data.shape))
    return max((float(each.max()) for each in worst), default=0)


def _slice_axes(shape: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Yields, for each way of slicing a tensor, the axes that a slice spans."""
    axes = [axis for axis, length in enumerate(shape) if length > 1]
    for spanned in {tuple(axes[-1:]), *(tuple(other for other in axes if other != axis) for axis in axes)}:
        if math.prod(shape[axis] for axis in spanned) >= tolerances.SMALLEST_SLICE:
            yield spanned


def _as_rows(array: np.ndarray, axis: int) -> np.ndarray:
    return np.moveaxis(array, axis, -1).reshape(-1, array.shape[axis])


class _Scores:
    """Class scores in both precisions, with one row for each decision. `is_data` leaves out masked classes."""

    def __init__(self, exact: np.ndarray, half: np.ndarray, is_data: np.ndarray) -> None:
        self.exact, self.half, self.is_data = exact.astype(np.float64), half.astype(np.float64), is_data
        ranked, half_ranked = (np.where(np.isfinite(exact), each, -np.inf) for each in (self.exact, self.half))
        picked = np.take_along_axis(ranked, half_ranked.argmax(-1, keepdims=True), -1)[:, 0]
        # By how much FP32 prefers its own class to the one that FP16 picks.
        self.margins = np.nan_to_num(ranked.max(-1) - picked)

    def top1(self) -> Top1:
        return Top1(int(np.sum(self.margins == 0)), len(self.margins))

    def readings(self, tolerance: float, *, holds_probabilities: bool) -> list[Reading]:
        widening = tolerance / tolerances.FP16_RELATIVE_L2
        if holds_probabilities:
            return [Reading("flipped_margin", float(self.margins.max()), tolerances.FP16_PROBABILITY_TIE * widening)]
        centered = self._centered(self.exact)
        # A few logits may all be close by chance, and then their spread says nothing about their scale.
        is_small = centered.size < tolerances.SMALLEST_SLICE
        spread = max(
            float(_rms(centered)), tolerances.FP16_SCORE_SCALE if is_small else tolerances.NEAR_ZERO / tolerance
        )
        # In a heat map, the few high scores lie far outside the spread, and their errors are in proportion to them.
        ties = np.maximum(tolerances.FP16_LOGIT_TIE * widening * spread, tolerance * centered.max(-1))
        row = np.argmax(self.margins / ties)
        return [
            Reading("centered_l2", float(_rms(self._centered(self.half) - centered)) / spread, tolerance),
            Reading("flipped_margin", float(self.margins[row]), float(ties[row])),
        ]

    def _centered(self, scores: np.ndarray) -> np.ndarray:
        """Subtracts each row's mean, which changes no probability and can dwarf the differences that matter."""
        data = np.where(self.is_data, scores, 0)
        means = data.sum(-1, keepdims=True) / np.maximum(self.is_data.sum(-1, keepdims=True), 1)
        return np.where(self.is_data, data - means, 0)
