"""Measures how a value responds: to small perturbations, and to different inputs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from compatlint.numerics import tolerances
from compatlint.numerics.compare import Slack, absolute_errors, allowed_errors, error_scale, mask_elements, slice_peaks
from compatlint.numerics.tolerances import Tolerance

UnseenReason = Literal["not compared", "not finite", "constant"]


def nudge(array: np.ndarray) -> np.ndarray:
    """Changes a float array in its last digits, the same way each time."""
    factors = 1 + tolerances.NUDGE * np.random.default_rng(0).uniform(-1, 1, array.shape)
    return np.asarray(array * factors, array.dtype)


def amplification_slack(expected: np.ndarray, nudged: np.ndarray, tolerance: Tolerance) -> Slack:
    """Bounds the error that amplified rounding can cause, given the reference's result for nudged inputs."""
    if (moved := _change(expected, nudged, tolerance)) is None:
        return 0
    scale = error_scale(expected, tolerance)
    largest = float((moved / scale).max())
    nearby = tolerances.NOISE_MARGIN * np.maximum(moved, slice_peaks(np.where(mask_elements(expected), 0, moved)))
    if largest >= tolerances.GROSS:  # a jump this large says nothing about the elements that held still
        is_unsteady = moved > tolerance.relative * scale
        return nearby if is_unsteady.mean() > tolerances.CHAOTIC_SHARE else np.where(is_unsteady, nearby, 0)
    return np.maximum(nearby, min(tolerances.AMPLIFIED_MARGIN * largest, tolerances.GROSS) * scale)


def requantization_slack(expected: np.ndarray, perturbed: np.ndarray, tolerance: Tolerance) -> Slack:
    """Bounds the error that quantisers cause downstream when a few of their values round the other way."""
    if (moved := _change(expected, perturbed, tolerance)) is None:
        return 0
    largest = np.where(mask_elements(expected), 0, moved).max()
    peak = error_scale(expected, replace(tolerance, is_by_peak=True))
    return np.minimum(tolerances.REQUANTIZE_MARGIN * largest, tolerances.GROSS * peak)


def _change(expected: np.ndarray, other: np.ndarray, tolerance: Tolerance) -> np.ndarray | None:
    if expected.dtype.kind != "f" or expected.shape != other.shape or not expected.size:
        return None
    with np.errstate(all="ignore"):
        return np.nan_to_num(absolute_errors(expected, other, tolerance), posinf=0)


@dataclass(frozen=True)
class Response:
    """How a value responded to the samples. `silent` is the share of its elements that could have shown no fault."""

    silent: float
    unseen_reason: UnseenReason | None = None

    @property
    def is_unresponsive(self) -> bool:
        """Whether the value as a whole could have shown no fault."""
        return self.unseen_reason in ("not finite", "constant")


def response(arrays: Sequence[np.ndarray], tolerance: Tolerance, *, are_user_inputs: bool = False) -> Response:
    """Measures a value's response from its contents on several samples of one size.

    An element is silent if it is never finite, or changes from sample to sample by less than an error may. The user's
    samples may all be alike, so for those it is enough that the elements differ from each other.
    """
    if not arrays:
        return Response(1, "not compared")
    if any(array.shape != arrays[0].shape for array in arrays) or arrays[0].dtype.kind == "U":
        return Response(0)
    stack = np.stack(arrays).astype(np.float32 if arrays[0].dtype == np.float32 else float, copy=False)
    is_finite = np.isfinite(stack)
    if not is_finite.any():
        return Response(1, "not finite" if stack.size else "constant")
    with np.errstate(all="ignore"):
        high, low = stack.max(0, where=is_finite, initial=-np.inf), stack.min(0, where=is_finite, initial=np.inf)
        allowed = allowed_errors(arrays[0], tolerance)
        is_silent = (is_finite.sum(0) != 1) & ~(high - low > allowed)
        is_varied = are_user_inputs and (high.size == 1 or high.max() - low.min() > allowed.max())
    return Response(float(is_silent.mean()), "constant" if is_silent.all() and not is_varied else None)
