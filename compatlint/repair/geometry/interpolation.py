"""The geometry of Resize along one axis, as the standard defines it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from compatlint.model.graph import Node

_ROUNDING: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "round_prefer_floor": lambda x: np.ceil(x - 0.5),
    "round_prefer_ceil": lambda x: np.floor(x + 0.5),
    "floor": np.floor,
    "ceil": np.ceil,
}


def shares(node: Node, size: int, wanted: int, scale: float) -> np.ndarray:
    """Returns the weight of each old element (a row) in each new one (a column)."""
    centres, matrix, columns = _centres(node, size, wanted, scale), np.zeros((size, wanted)), np.arange(wanted)
    if node.attribute("mode") == "nearest":
        # Before opset 11 there is no setting; runtimes round down when they enlarge, and up when they shrink.
        rounding = _ROUNDING[node.attribute("nearest_mode", "floor" if scale >= 1 else "ceil")]
        matrix[np.clip(rounding(centres), 0, size - 1).astype(int), columns] = 1
        return matrix
    is_cubic, stretch = node.attribute("mode") == "cubic", min(scale, 1) if node.attribute("antialias") else 1
    reach = int(np.ceil((1 + is_cubic) / stretch))
    rows = np.floor(centres).astype(int) + np.arange(1 - reach, reach + 1)[:, None]
    distances = np.abs(rows - centres) * stretch
    weights = _cubic(distances, node.attribute("cubic_coeff_a")) if is_cubic else np.maximum(1 - distances, 0)
    if node.attribute("exclude_outside"):
        weights = weights * ((rows >= 0) & (rows < size))
    np.add.at(matrix, (np.clip(rows, 0, size - 1), columns), weights / weights.sum(0))
    return matrix


def _centres(node: Node, size: int, wanted: int, scale: float) -> np.ndarray:
    """Where each new element lies among the old. In float32, since that decides which is nearest at a tie."""
    mode = node.attribute("coordinate_transformation_mode", "asymmetric")
    new, factor = np.arange(wanted, dtype=np.float32), np.float32(scale)
    if mode == "align_corners":
        return new * (size - 1) / max(wanted - 1, 1)
    if mode == "asymmetric" or (mode == "pytorch_half_pixel" and wanted == 1):
        return new / factor
    shift = {"tf_half_pixel_for_nn": 0, "half_pixel_symmetric": (size - wanted / scale - 1) / 2}.get(mode, -0.5)
    return (new + np.float32(0.5)) / factor + np.float32(shift)


def _cubic(distance: np.ndarray, a: float) -> np.ndarray:
    near = ((a + 2) * distance - (a + 3)) * distance**2 + 1
    far = a * (((distance - 5) * distance + 8) * distance - 4)
    return np.where(distance < 1, near, np.where(distance < 2, far, 0))
