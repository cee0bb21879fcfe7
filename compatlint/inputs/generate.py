"""Makes inputs that are valid, and varied enough to show a wrong answer."""

from __future__ import annotations

import zlib

import numpy as np
import onnx

from compatlint.inputs.distributions import NOISE, Distribution
from compatlint.model import operators
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.types import Type

_KEEPS_VALUES = operators.COPYING | {"Cast", "Concat"}
_MAX_TRACED = 200
_MAX_ID = 2**11  # exact even in float16


def numpy_dtype(known: Type) -> np.dtype | None:
    """Returns the NumPy type of a tensor; None if it cannot be handed to a runtime as a plain array."""
    if known.kind != "tensor" or known.dtype not in onnx.helper.get_all_tensor_dtypes():
        return None
    dtype = np.dtype(
        str if known.dtype == onnx.TensorProto.STRING else onnx.helper.tensor_dtype_to_np_dtype(known.dtype)
    )
    return dtype if dtype.kind in "biufU" and dtype.isbuiltin != 2 else None


def generate(value: Value, shapes: Shapes, distribution: Distribution = NOISE, draw: int = 0) -> np.ndarray | None:
    """Generates contents for a value. The same value, sizes, distribution and `draw` give the same array."""
    known = shapes.type(value)
    dtype, shape = numpy_dtype(known), known.sizes
    if dtype is None or shape is None:
        return None
    name = str(value.name).lower()
    random = np.random.default_rng([zlib.crc32(name.encode()), *shape, draw])
    limit, is_plain = _index_limit(value, shapes), distribution.integers == "plain"
    if dtype.kind == "U":
        return np.asarray(random.choice(["a", "b", "c"], shape))
    array: np.ndarray
    if limit:
        array = random.integers(0, 1 if is_plain else min(limit, _MAX_ID), shape)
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


def _index_limit(value: Value, shapes: Shapes) -> int | None:
    """The size of the smallest axis that the value is used to index."""
    limits: list[object] = []
    pending, traced = [value], 0
    while pending and traced < _MAX_TRACED:
        current, traced = pending.pop(), traced + 1
        for reader in current.readers:
            indexed = shapes.type(reader.input(0)).shape or ()
            if reader.op in ("Gather", "GatherElements", "ScatterElements") and reader.input(1) is current:
                limits += indexed[reader.attribute("axis", 0) :][:1]
            elif reader.op in ("GatherND", "ScatterND") and reader.input(1) is current:
                limits += indexed
            elif reader.op == "com.microsoft.EmbedLayerNormalization" and current in reader.inputs[:2]:
                limits += (shapes.type(reader.input(4 if reader.inputs.index(current) else 2)).shape or ())[:1]
            elif reader.op in _KEEPS_VALUES and (reader.op == "Concat" or reader.input(0) is current):
                pending += reader.writes
    return min((limit for limit in limits if isinstance(limit, int) and limit > 0), default=None)
