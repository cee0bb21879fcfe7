"""Decides whether an array is the reference's, in a way that large values cannot blind."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.shapes.inference import Shapes

DEFAULT_TOLERANCE = 1e-3
_HALF_TOLERANCE = 1e-2
_QUANTISED_TOLERANCE = 2e-2
_QUANTISERS = operators.QUANTIZING | operators.QUANTIZED_PRODUCTS
# Rounding error comes from the large values around, so no value is held to less than this share of the largest.
_SMALLEST_SCALE = 0.02
_SMALLEST_SLICE = 8
_NEAR_ZERO = 1e-6
_MASK_EXPONENT, _MASK_GAP = 10, 7  # in powers of two: masks start at about 1000, and 100 times above the data
_NOISE_MARGIN, _AMPLIFIED_MARGIN = 4, 16
GROSS = 0.1  # a comparison that must forgive an error this large could have shown nothing
_SUSPECT_SHARE = 0.002


@dataclass(frozen=True)
class Tolerance:
    """How closely two arrays must agree. What the reference gives as NaN is never compared."""

    tolerance: float
    ignores_unit_axes: bool = False
    ignores_types: bool = False
    compares_infinities: bool = False  # runtimes differ on overflow, but a rewrite has to keep a mask of -inf
    is_by_peak: bool = False  # holds every value to the largest one, for changes that are known to lose precision


@dataclass(frozen=True)
class Difference:
    """`error` is relative to the size of the expected values. Within the tolerance there is no `message`."""

    error: float
    message: str | None = None
    is_suspect: bool = False  # within the tolerance, but small values are far off for their own size


def tolerance_for(shapes: Shapes) -> float:
    if any(node.op in _QUANTISERS for node in shapes.model.nodes):
        return _QUANTISED_TOLERANCE
    is_half = any(known.dtype in (TensorProto.FLOAT16, TensorProto.BFLOAT16) for known in shapes.types.values())
    return _HALF_TOLERANCE if is_half else DEFAULT_TOLERANCE


def compare(expected: np.ndarray, actual: np.ndarray, standard: Tolerance, slack: np.ndarray | float = 0) -> Difference:
    """`slack` is an absolute error that is always allowed."""
    if mismatch := _mismatch_in_form(expected, actual, standard):
        return Difference(np.inf, mismatch)
    if not expected.size:
        return Difference(0)
    actual = actual.reshape(expected.shape)
    if "U" in (expected.dtype.kind, actual.dtype.kind):
        return Difference(0) if np.array_equal(expected, actual) else Difference(np.inf, "holds other strings")
    # Rounding may move a quantised value by one step.
    step = 1.0 if expected.dtype in (np.int8, np.uint8) and standard.tolerance >= _QUANTISED_TOLERANCE else 0.0
    with np.errstate(all="ignore"):
        gaps = _gaps(expected, actual, standard.compares_infinities)
        errors = gaps / np.maximum(_scale(expected, standard), _NEAR_ZERO / standard.tolerance)
        is_beyond_noise = gaps > np.maximum(slack, max(step, _NEAR_ZERO))
        is_wrong = is_beyond_noise & (errors > standard.tolerance)
    if not is_wrong.any():
        is_off = is_beyond_noise & (gaps > standard.tolerance * np.abs(_wide(expected)))
        return Difference(float(errors.max()), is_suspect=bool(is_off.mean() > _SUSPECT_SHARE))
    worst = np.unravel_index(np.where(is_wrong, errors, 0).argmax(), errors.shape)
    example = f"{float(actual[worst]):.7g} for {float(expected[worst]):.7g}"
    return Difference(
        float(errors[worst]), f"differs in {is_wrong.sum():,} of {errors.size:,} values, such as {example}"
    )


def allowance(expected: np.ndarray, tolerance: float) -> np.ndarray:
    """How far each value may be off and pass."""
    return np.maximum(tolerance * _scale(expected, Tolerance(tolerance)), _NEAR_ZERO)


def rounding_noise(expected: np.ndarray, nudged: np.ndarray, standard: Tolerance) -> np.ndarray | float:
    """The slack that no runtime can do without, given the reference's values for inputs nudged in the last digit."""
    if expected.dtype.kind != "f" or expected.shape != nudged.shape or not expected.size:
        return 0
    with np.errstate(all="ignore"):
        moved = np.nan_to_num(_gaps(expected, nudged, False), posinf=0)
        scale = np.maximum(_scale(expected, standard), _NEAR_ZERO / standard.tolerance)
        unsteadiness = float((moved / scale).max())
    is_mask = _is_mask(_finite_magnitudes(expected))
    nearby = _NOISE_MARGIN * np.maximum(moved, _slice_peaks(np.where(is_mask, 0, moved)))
    # A network that amplifies rounding does so anywhere. A large jump is a step's, and says nothing of the rest.
    anywhere = min(_AMPLIFIED_MARGIN * unsteadiness, GROSS) * scale if unsteadiness < GROSS else 0
    return np.maximum(nearby, anywhere)


def _mismatch_in_form(expected: np.ndarray, actual: np.ndarray, standard: Tolerance) -> str | None:
    if standard.ignores_unit_axes:
        is_same = expected.size == actual.size == 0 or expected.squeeze().shape == actual.squeeze().shape
    else:
        is_same = expected.shape == actual.shape
    if not is_same:
        return f"has shape {list(actual.shape)}, not {list(expected.shape)}"
    if not standard.ignores_types and expected.dtype != actual.dtype and expected.dtype.kind != "U":
        return f"has type {actual.dtype}, not {expected.dtype}"
    return None


def _wide(array: np.ndarray) -> np.ndarray:
    return array.astype(np.promote_types(array.dtype, np.float32) if array.dtype.kind == "f" else float, copy=False)


def _gaps(expected: np.ndarray, actual: np.ndarray, compares_infinities: bool) -> np.ndarray:
    wanted = _wide(expected)
    gaps = np.nan_to_num(np.abs(actual.astype(wanted.dtype, copy=False) - wanted), nan=np.inf, posinf=np.inf)
    if expected.dtype.kind in "iu" and actual.dtype.kind in "iu":  # floats cannot tell large integers apart
        return np.maximum(gaps, expected != actual)
    is_compared = np.isfinite(wanted)
    if compares_infinities:
        is_compared |= np.isinf(wanted) & (wanted != actual)
    return np.where(is_compared, gaps, 0)


def _finite_magnitudes(expected: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(expected), np.abs(_wide(expected)), 0)


def _scale(expected: np.ndarray, standard: Tolerance) -> np.ndarray:
    """What each value's error is measured against: the size of its peers, without masks and without an offset."""
    if expected.dtype.kind != "f":
        return np.ones(())
    magnitudes = _finite_magnitudes(expected)
    is_mask = _is_mask(magnitudes)
    ordinary = np.where(is_mask, 0, magnitudes)
    scale = peak = ordinary.max(initial=0)
    if not standard.is_by_peak:
        scale = _slice_peaks(ordinary)
        is_data = np.isfinite(expected) & ~is_mask
        # Narrow types have too few digits to take an offset away from.
        if standard.tolerance <= DEFAULT_TOLERANCE and is_data.sum() >= _SMALLEST_SLICE:
            scale = np.minimum(scale, np.ptp(_wide(expected)[is_data]) or peak)
    return np.where(is_mask, magnitudes, np.maximum(scale, max(peak * _SMALLEST_SCALE, np.finfo(peak.dtype).tiny)))


def _is_mask(magnitudes: np.ndarray) -> np.ndarray:
    """True for large values that lie far above all the rest, such as -1e9 among logits."""
    if magnitudes.max(initial=0) >= 2 ** (_MASK_EXPONENT - 1):
        exponents = np.maximum(np.frexp(magnitudes)[1], 0)
        present = np.flatnonzero(np.bincount(exponents.ravel()))
        above_a_gap = present[1:][(np.diff(present) >= _MASK_GAP) & (present[1:] >= _MASK_EXPONENT)]
        if above_a_gap.size:
            return exponents >= above_a_gap[0]
    return np.zeros((), bool)


def _slice_peaks(magnitudes: np.ndarray) -> np.ndarray:
    """For each value, the smallest of the peaks of the slices through it."""
    peaks = magnitudes.max(keepdims=True, initial=0)
    for axis, length in enumerate(magnitudes.shape):
        if length > 1 and magnitudes.size // length >= _SMALLEST_SLICE:
            others = tuple(k for k in range(magnitudes.ndim) if k != axis)
            peaks = np.minimum(peaks, magnitudes.max(others, keepdims=True))
    return peaks
