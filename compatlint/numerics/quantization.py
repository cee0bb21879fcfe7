"""The error that a quantiser may make: one step, where the exact result lies near the boundary between two."""

from __future__ import annotations

from collections.abc import Callable, Container

import numpy as np

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.numerics import tolerances
from compatlint.numerics.compare import Slack, absolute_errors, allowed_errors
from compatlint.numerics.profile import NumericProfile
from compatlint.numerics.tolerances import Tolerance

Lookup = Callable[[Value], np.ndarray | None]
_KEEPS_STEPS = operators.COPYING | {"Cast", "MaxPool"}


def quantizer_of(value: Value, within: Container[Node], profile: NumericProfile) -> Node | None:
    """Returns the quantiser whose levels the value holds, perhaps moved or dequantised."""
    while (node := value.producer) and node in within and value is node.writes[0]:
        if profile.is_quantizer(node):
            return node
        if node.op not in _KEEPS_STEPS and node.op != "DequantizeLinear":
            break
        value = node.reads[0]
    return None


def quantization_slack(
    value: Value, arrays: Lookup, within: Container[Node], profile: NumericProfile, *, anywhere: bool = False
) -> Slack:
    """Returns the absolute error that the value's own quantiser may cause; zero if it has none.

    With `anywhere`, the quantiser's input is not known exactly, so any element may be off by one step.
    """
    node = value.producer
    if not node or not quantizer_of(value, within, profile):
        return 0
    if node.op == "Resize":  # in a mask or a map of labels, one step is no small error
        levels = arrays(value)
        return float(levels is not None and tolerances.GROSS * np.abs(levels.astype(int)).max(initial=0) >= 1)
    if profile.is_quantizer(node):
        return 1 if anywhere or node.op not in operators.QUANTIZING else _is_near_a_boundary(node, arrays)
    steps = quantization_slack(node.reads[0], arrays, within, profile, anywhere=anywhere)
    if node.op != "DequantizeLinear":
        keeps_order = node.op in operators.RESHAPING or node.op == "Cast"
        if isinstance(steps, np.ndarray) and keeps_order and (moved := arrays(value)) is not None:
            return steps.reshape(moved.shape) if steps.size == moved.size else 0
        return float(np.max(steps, initial=0))
    quantized, scale = arrays(node.reads[0]), arrays(node.reads[1])
    if quantized is None or scale is None:
        return 0
    return tolerances.DEQUANTIZED_STEP * steps * np.abs(_per_element(scale, node, quantized.shape))


def is_rarely_off(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance, inherited: int = 0) -> bool:
    """Returns whether few enough elements differ for rounding to be the cause, and not a bias.

    `inherited` more may differ, because of the quantisers upstream.
    """
    own = max(tolerances.QUANTIZER_FEW, tolerances.QUANTIZER_SHARE * expected.size)
    return count_off(expected, actual, tolerance) <= own + inherited


def count_off(expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance) -> int:
    """Counts the elements that differ by more than the tolerance."""
    with np.errstate(all="ignore"):
        errors = absolute_errors(expected, actual.reshape(expected.shape), tolerance)
    return int((errors > allowed_errors(expected, tolerance)).sum())


def _is_near_a_boundary(node: Node, arrays: Lookup) -> Slack:
    x = arrays(node.reads[0])
    scale = arrays(node.reads[1] if node.op == "QuantizeLinear" else node.writes[1])
    if x is None or scale is None:
        return 0
    with np.errstate(all="ignore"):
        fraction = (x / _per_element(scale, node, x.shape)) % 1
        return np.asarray(np.abs(fraction - 0.5) <= tolerances.QUANTIZER_MARGIN, np.float32)


def _per_element(scale: np.ndarray, node: Node, shape: tuple[int, ...]) -> np.ndarray:
    """Lays out a scale for a whole tensor, an axis or blocks so that it broadcasts to `shape`."""
    scale = scale.astype(np.float32)
    if scale.size == 1:
        return scale.reshape(())
    axis = node.attribute("axis", 1) % len(shape)
    if block := node.attribute("block_size"):
        return scale.take(np.arange(shape[axis]) // block, axis)
    return scale.reshape(-1, *[1] * (len(shape) - axis - 1))
