"""Compares two arrays element by element, so that large values cannot hide errors in small ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from compatlint.numerics import tolerances
from compatlint.numerics.tolerances import Tolerance

Slack = np.ndarray | float  # an absolute error that is allowed on top of the tolerance


@dataclass(frozen=True)
class Difference:
    """The outcome of a comparison. `error` is the largest relative error, and `message` is set if it is a mismatch."""

    error: float
    message: str | None = None
    is_suspect: bool = False  # it passes, but errors in the values before it could have been hidden
    bound: str | None = None  # why it passes although `error` is above the tolerance


def compare(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance, slack: Slack = 0) -> Difference:
    """Compares shapes, types and values. An element is wrong if it exceeds both the tolerance and the slack."""
    if mismatch := mismatch_in_form(expected, actual, tolerance):
        return Difference(np.inf, mismatch)
    if not expected.size:
        return Difference(0)
    actual = actual.reshape(expected.shape)
    with np.errstate(all="ignore"):  # even == warns, when it widens a signalling NaN
        if np.array_equal(expected, actual):  # as most of a repair's values are, and far quicker to tell
            return Difference(0)
        if "U" in (expected.dtype.kind, actual.dtype.kind):
            return Difference(np.inf, "holds other strings")
        absolute = absolute_errors(expected, actual, tolerance)
        relative = absolute / error_scale(expected, tolerance)
        exceeds_slack = absolute > np.maximum(slack, tolerances.NEAR_ZERO)
        is_wrong = exceeds_slack & (relative > tolerance.relative)
        if not is_wrong.any():
            is_off = exceeds_slack & (absolute > tolerance.relative * np.abs(_widened(expected)))
            return Difference(float(relative.max()), is_suspect=bool(is_off.mean() > tolerances.SUSPECT_SHARE))
    worst = np.unravel_index(np.where(is_wrong, relative, 0).argmax(), relative.shape)
    example = f"{float(actual[worst]):.7g} for {float(expected[worst]):.7g}"
    return Difference(
        float(relative[worst]), f"differs in {is_wrong.sum():,} of {relative.size:,} values, such as {example}"
    )


def compare_everywhere(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance) -> Difference:
    """Like `compare`, but an expected NaN or infinity must be there too. A runtime is not held to that."""
    difference = compare(expected, actual, tolerance)
    if not np.isfinite(difference.error) or expected.dtype.kind != "f" or np.isfinite(expected).all():
        return difference
    special = ~np.isfinite(expected)
    if np.array_equal(expected[special], actual.reshape(expected.shape)[special], equal_nan=True):
        return difference
    return Difference(np.inf, "has other values where NaN or infinity is expected")


def matches_any(candidates: Iterable[np.ndarray], actual: np.ndarray, tolerance: Tolerance, slack: Slack = 0) -> bool:
    """Returns whether each element agrees with that of at least one candidate."""
    is_right = np.zeros(actual.size, bool)
    for expected in candidates:
        if not mismatch_in_form(expected, actual, tolerance):
            with np.errstate(all="ignore"):
                absolute = absolute_errors(expected, actual.reshape(expected.shape), tolerance)
            is_right |= np.ravel(absolute <= np.maximum(allowed_errors(expected, tolerance), slack))
    return bool(is_right.size and is_right.all())


def allowed_errors(expected: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Returns how far each element may be off and still pass."""
    return tolerance.relative * error_scale(expected, tolerance)


def mismatch_in_form(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance) -> str | None:
    """Describes a difference in shape or element type, if there is one."""
    if tolerance.ignores_unit_axes:
        is_same = expected.size == actual.size == 0 or expected.squeeze().shape == actual.squeeze().shape
    else:
        is_same = expected.shape == actual.shape
    if not is_same:
        return f"has shape {list(actual.shape)}, not {list(expected.shape)}"
    if not tolerance.ignores_types and expected.dtype != actual.dtype and expected.dtype.kind != "U":
        return f"has type {actual.dtype}, not {expected.dtype}"
    return None


def absolute_errors(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Returns each element's absolute error: infinite for an unexpected NaN, and zero where nothing is compared."""
    wanted = _widened(expected)
    errors = np.nan_to_num(np.abs(actual.astype(wanted.dtype, copy=False) - wanted), nan=np.inf, posinf=np.inf)
    if expected.dtype.kind in "iu" and actual.dtype.kind in "iu":  # floats cannot tell large integers apart
        return np.maximum(errors, expected != actual)
    is_compared = np.isfinite(wanted)
    if tolerance.compares_infinities and not is_compared.all():
        is_compared |= np.isinf(wanted) & (wanted != actual)
    return np.where(is_compared, errors, 0)


def error_scale(expected: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Returns what each element's error is measured against: the size of its peers, without masks or an offset."""
    if expected.dtype.kind != "f":
        return np.ones(())
    magnitudes = _finite_magnitudes(expected)
    is_mask = _is_mask(magnitudes)
    ordinary = np.where(is_mask, 0, magnitudes)
    scale = peak = ordinary.max(initial=0)
    if not tolerance.is_by_peak:
        scale = slice_peaks(ordinary)
        is_data = np.isfinite(expected) & ~is_mask
        # Narrow types have too few digits to take an offset away from.
        if tolerance.relative <= tolerances.FLOAT32 and is_data.sum() >= tolerances.SMALLEST_SLICE:
            scale = np.minimum(scale, np.ptp(_widened(expected)[is_data]) or peak)
    floor = max(peak * tolerances.SMALLEST_SCALE, tolerances.NEAR_ZERO / tolerance.relative)
    return np.where(is_mask, magnitudes, np.maximum(scale, floor))


def mask_elements(expected: np.ndarray) -> np.ndarray:
    """Marks the large elements that lie far above all the rest, such as -1e9 among logits."""
    return _is_mask(_finite_magnitudes(expected))


def slice_peaks(magnitudes: np.ndarray) -> np.ndarray:
    """Returns, for each element, the smallest of the peaks of the slices through it."""
    peaks = magnitudes.max(keepdims=True, initial=0)
    for axis, length in enumerate(magnitudes.shape):
        if length > 1 and magnitudes.size // length >= tolerances.SMALLEST_SLICE:
            others = tuple(k for k in range(magnitudes.ndim) if k != axis)
            peaks = np.minimum(peaks, magnitudes.max(others, keepdims=True))
    return peaks


def _widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.promote_types(array.dtype, np.float32) if array.dtype.kind == "f" else float, copy=False)


def _finite_magnitudes(expected: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(expected), np.abs(_widened(expected)), 0)


def _is_mask(magnitudes: np.ndarray) -> np.ndarray:
    if magnitudes.max(initial=0) >= 2 ** (tolerances.MASK_EXPONENT - 1):
        exponents = np.maximum(np.frexp(magnitudes)[1], 0)
        present = np.flatnonzero(np.bincount(exponents.ravel()))
        is_above_a_gap = (np.diff(present) >= tolerances.MASK_GAP) & (present[1:] >= tolerances.MASK_EXPONENT)
        if is_above_a_gap.any():
            return exponents >= present[1:][is_above_a_gap][0]
    return np.zeros((), bool)
