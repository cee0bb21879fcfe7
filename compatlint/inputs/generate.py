"""Makes inputs that are valid, and varied enough to show a wrong answer."""

from __future__ import annotations

import zlib

import numpy as np
import onnx

from compatlint.inputs.distributions import NOISE, Distribution
from compatlint.inputs.operands import index_limit, length_limit, required_contents
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import Type

_MAX_ID = 2**11  # exact even in float16


def numpy_dtype(known: Type) -> np.dtype | None:
    """Returns the NumPy type of a tensor; None if it cannot be handed to a runtime as a plain array."""
    if known.kind != "tensor" or known.dtype not in onnx.helper.get_all_tensor_dtypes():
        return None
    dtype = np.dtype(
        str if known.dtype == onnx.TensorProto.STRING else onnx.helper.tensor_dtype_to_np_dtype(known.dtype)
    )
    return dtype if dtype.kind in "biufU" and dtype.isbuiltin != 2 else None


def random_for(value: Value, shape: tuple[int, ...], draw: int) -> np.random.Generator:
    """Returns a generator that is seeded by a value's name, its shape and the number of the draw."""
    return np.random.default_rng([zlib.crc32(str(value.name).lower().encode()), *shape, draw])


def generate(value: Value, shapes: Shapes, distribution: Distribution = NOISE, draw: int = 0) -> np.ndarray | None:
    """Generates contents for a value. The same value, sizes, distribution and `draw` give the same array."""
    known = shapes.type(value)
    dtype, shape = numpy_dtype(known), known.sizes
    if dtype is None or shape is None:
        return None
    name = str(value.name).lower()
    random = random_for(value, shape, draw)
    limit, is_plain = index_limit(value, shapes), distribution.integers == "plain"
    if dtype.kind == "U":
        return np.asarray(random.choice(["a", "b", "c"], shape))
    array: np.ndarray
    if (required := required_contents(value, shapes)) is not None:
        array = required
    elif limit:
        array = random.integers(0, 1 if is_plain else min(limit, _MAX_ID), shape)
    elif longest := length_limit(value, shapes):
        array = random.integers(longest if is_plain else 1, longest, shape, endpoint=True)
    elif "mask" in name and (dtype.kind != "f" or "attention" in name):
        array = _padding_mask(shape, is_plain)
    elif dtype.kind == "f":
        array = distribution.fill(random, shape)
    elif is_plain:
        array = np.ones(shape)
    elif dtype.kind == "b":
        array = random.integers(0, 2, shape)
    elif dtype.itemsize == 1:
        array = random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, endpoint=True)
    else:
        array = random.integers(*((1, 8) if distribution.integers == "varied" else (0, 2)), shape)
    return np.asarray(array, dtype)


def _padding_mask(shape: tuple[int, ...], is_plain: bool) -> np.ndarray:
    """Ones, then zeros, as a tokeniser pads: a mask of all ones would hide a runtime that ignores it."""
    mask = np.ones(shape)
    if shape and shape[-1] > 2 and not is_plain:
        mask[..., -max(shape[-1] // 4, 1) :] = 0
    return mask
