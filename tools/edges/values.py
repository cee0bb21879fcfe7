"""The edge-case values that an operator's input is fed."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

Edge = Callable[[np.ndarray], np.ndarray]  # takes ordinary contents of the input


def _every_other(ordinary: np.ndarray, value: float) -> np.ndarray:
    return np.where(np.arange(ordinary.size).reshape(ordinary.shape) % 2, value, ordinary)


FLOAT_EDGES: dict[str, Edge] = {
    "zeros": lambda x: _every_other(x, 0),
    "all zero": np.zeros_like,
    "negative": lambda x: -x,
    "large": lambda x: 100 * x + 30,
    "large negative": lambda x: -100 * x - 30,
    "huge": lambda x: 1e5 * x,
    "huge negative": lambda x: -1e5 * x,
    "tiny": lambda x: 1e-12 * x,
    "infinity": lambda x: _every_other(x, np.inf),
    "negative infinity": lambda x: _every_other(x, -np.inf),
    "offset": lambda x: x + 250,
    "ties": lambda x: np.round(2 * x) / 2,
    "halves": lambda x: np.round(8 * x) - 3.5,
}
INTEGER_EDGES: dict[str, Edge] = {
    "zeros": lambda x: _every_other(x, 0),
    "negative": lambda x: -x,
    "above 2^24": lambda x: x + 2**24 + 1,
    "above 2^31": lambda x: x + 2**33 + 1,
}


def ordinary(shape: tuple[int, ...], dtype: np.dtype, seed: int) -> np.ndarray:
    """Returns contents that every operator is defined on: floats in 0.1..0.9, or the integers 1 and 2."""
    random = np.random.default_rng(seed)
    return np.asarray(random.uniform(0.1, 0.9, shape) if dtype.kind == "f" else random.integers(1, 3, shape), dtype)
