"""Generates values inside the range that the user gave for an input."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

import numpy as np

from compatlint.errors import UsageError
from compatlint.input_specs import ValueRange, setting_for
from compatlint.inputs.distributions import Distribution
from compatlint.inputs.generate import numpy_dtype, random_for
from compatlint.model.graph import Value


def ranges_of(inputs: Iterable[Value], ranges: Mapping[str, ValueRange]) -> dict[Value, ValueRange]:
    """Returns the range of each input that has one. Raises UsageError if the input's type cannot hold it."""
    found = {}
    for value in inputs:
        if (given := setting_for(ranges, value.name)) and (dtype := numpy_dtype(value.declared)) is not None:
            low, high = (math.ceil(given.low), math.floor(given.high)) if dtype.kind != "f" else given
            if dtype.kind == "U" or not _limits(dtype).low <= low <= high <= _limits(dtype).high:
                raise UsageError(f"input {value.name!r} is {value.declared}, so it cannot take the range {given}")
            found[value] = ValueRange(low, high)
    return found


def _limits(dtype: np.dtype) -> ValueRange:
    if dtype.kind == "b":
        return ValueRange(0, 1)
    if dtype.kind == "f":
        return ValueRange(float(np.finfo(dtype).min), float(np.finfo(dtype).max))
    return ValueRange(np.iinfo(dtype).min, np.iinfo(dtype).max)


def generate_in_range(
    value: Value, shape: tuple[int, ...], given: ValueRange, distribution: Distribution, draw: int
) -> np.ndarray:
    """Generates contents for an input, as `distribution.in_range` spreads them between the ends of its range."""
    dtype, (low, high) = numpy_dtype(value.declared), given
    assert dtype is not None
    shares = np.asarray(distribution.in_range(random_for(value, shape, draw), shape), np.float64)
    if dtype.kind == "f":
        return np.asarray(np.clip(low + shares * (high - low), low, high), dtype)
    # Python's integers keep the ends exact beyond 2**53.
    offsets = np.floor(shares * (high - low + 1))
    if max(-low, high) < 2**53:
        return np.asarray(np.minimum(low + offsets, high), dtype)
    exact = [
        high if share == 1 else min(low + int(n), high) for share, n in zip(shares.flat, offsets.flat, strict=True)
    ]
    return np.array(exact, dtype).reshape(shape)
