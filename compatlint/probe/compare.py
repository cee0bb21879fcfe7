"""Decides whether a runtime's output is the reference's."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from onnx import TensorProto

from compatlint.model.shapes import Shapes

DEFAULT_TOLERANCE = 1e-3
_HALF_TOLERANCE = 1e-2
_QUANTISED_TOLERANCE = 2e-2
_QUANTISERS = {"QuantizeLinear", "DynamicQuantizeLinear", "QLinearConv", "QLinearMatMul"}
# Rounding error comes from the large values around, so no slice is held to less than this share of the largest.
_SMALLEST_SCALE = 0.02
_SMALLEST_SLICE = 8
_NEAR_ZERO = 1e-6


@dataclass(frozen=True)
class Difference:
    """`error` is relative to the size of the expected values; `words` is None within the tolerance."""

    error: float
    words: str | None = None


def tolerance_for(shapes: Shapes) -> float:
    if any(node.op in _QUANTISERS for node in shapes.model.nodes):
        return _QUANTISED_TOLERANCE
    is_half = any(known.dtype in (TensorProto.FLOAT16, TensorProto.BFLOAT16) for known in shapes.types.values())
    return _HALF_TOLERANCE if is_half else DEFAULT_TOLERANCE


def compare(
    expected: np.ndarray, actual: np.ndarray, tolerance: float, noise: float = 0, *, by_slice: bool = True
) -> Difference:
    """Axes of size 1 and the element type do not count. `noise` is an absolute error that is always allowed."""
    if expected.size == actual.size == 0:
        return Difference(0)
    if expected.squeeze().shape != actual.squeeze().shape:
        return Difference(np.inf, f"has shape {list(actual.shape)}, not {list(expected.shape)}")
    expected, actual = expected.squeeze(), actual.squeeze()
    if "U" in (expected.dtype.kind, actual.dtype.kind):
        return Difference(0) if np.array_equal(expected, actual) else Difference(np.inf, "holds other strings")
    is_exact = expected.dtype.kind != "f"
    # Rounding may move a quantised value by one step.
    step = 1.0 if expected.dtype in (np.int8, np.uint8) and tolerance >= _QUANTISED_TOLERANCE else 0.0
    wide = np.float64 if is_exact else np.promote_types(expected.dtype, np.float32)
    with np.errstate(all="ignore"):
        wanted, got = expected.astype(wide), actual.astype(wide)
        # The standard leaves open what follows from a NaN, and runtimes differ on overflow.
        defined = np.isfinite(wanted)
        wanted = np.where(defined, wanted, 0)
        gaps = np.where(defined, np.nan_to_num(np.abs(got - wanted), nan=np.inf, posinf=np.inf), 0)
        scale = 1.0 if is_exact else _scale(np.abs(wanted), by_slice)
        errors = gaps / scale
    is_wrong = (errors > tolerance) & (gaps > max(noise, step, _NEAR_ZERO))
    if not is_wrong.any():
        return Difference(float(np.where(gaps > _NEAR_ZERO, errors, 0).max()))
    worst = np.unravel_index(np.where(is_wrong, errors, 0).argmax(), errors.shape)
    words = f"differs in {is_wrong.sum():,} of {errors.size:,} values, such as {got[worst]:.5g} for {wanted[worst]:.5g}"
    return Difference(float(errors[worst]), words)


def _scale(magnitudes: np.ndarray, by_slice: bool) -> np.ndarray:
    """The smallest of the peaks of the slices through each value, so that box corners cannot hide class scores."""
    peak = magnitudes.max()
    scale = np.full((1,) * magnitudes.ndim, peak)
    for axis, length in enumerate(magnitudes.shape):
        if by_slice and magnitudes.size // length >= _SMALLEST_SLICE:
            others = tuple(k for k in range(magnitudes.ndim) if k != axis)
            scale = np.minimum(scale, magnitudes.max(others, keepdims=True))
    return np.maximum(scale, max(peak * _SMALLEST_SCALE, np.finfo(magnitudes.dtype).tiny))
