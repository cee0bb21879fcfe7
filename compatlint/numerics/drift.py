"""Measures how far the FP16 simulation moves a value."""

from __future__ import annotations

import math

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.numerics.compare import compare
from compatlint.numerics.tolerances import Tolerance


def relative_l2_error(squared_errors: float, squares: float) -> float:
    """Returns the norm of the error over the norm of the value, from their sums of squares."""
    if math.isnan(squares) or not squared_errors:  # nothing is asked of what is NaN in FP32 too
        return 0
    return math.sqrt(squared_errors / squares) if squares and not math.isnan(squared_errors) else math.inf


def step_input_drift(node: Node, squared_errors: float, squares: float, largest_error: float) -> float:
    """Returns the drift of a step function's input, which is judged in place of its result."""
    # Past 2048, FP16 skips whole numbers. That is a small relative error, and still another index.
    is_off_by_one = node.op in operators.ROUNDING and largest_error >= 1
    return max(relative_l2_error(squared_errors, squares), float(is_off_by_one))


def output_drift(exact: np.ndarray, half: np.ndarray, tolerance: float) -> float:
    """Returns the largest relative error of a model's output."""
    return compare(exact, half, Tolerance(tolerance, compares_infinities=False)).error
