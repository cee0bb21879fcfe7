"""Reads each of a model's small constants once, however many sizes are tried."""

from __future__ import annotations

import math
from collections.abc import Hashable
from functools import cache

import numpy as np
from onnx import TensorProto

from compatlint.model.graph import Node, Value
from compatlint.model.io.weights import Weights
from compatlint.model.types import UNKNOWN, Type

SMALL = 1024  # elements; a larger tensor is not read for shape inference
_DTYPES = {"float": np.float32, "floats": np.float32, "int": np.int64, "ints": np.int64}


class Constants:
    """A cache of the types of Constant nodes, and of the contents of small numeric constants.

    In `computed`, shape inference keeps the outputs of the nodes that it has folded, under their operator and inputs.
    """

    def __init__(self, weights: Weights) -> None:
        self.computed: dict[Hashable, list[np.ndarray]] = {}
        self._weights = weights
        self._held = cache(_held)
        self._types: dict[Node, Type] = {}
        self._arrays: dict[Value, np.ndarray | None] = {}

    def type(self, node: Node) -> Type:
        """Returns the type of a Constant node's output."""
        if node not in self._types:
            held = self._held(node)
            if isinstance(held, TensorProto):
                self._types[node] = Type(held.data_type, tuple(held.dims))
            elif sparse := node.attribute("sparse_value") if held is None else None:
                self._types[node] = Type(sparse.values.data_type, tuple(sparse.dims))
            else:
                self._types[node] = UNKNOWN if held is None else Type.of_array(held)
        return self._types[node]

    def array(self, value: Value) -> np.ndarray | None:
        """Returns the contents of a constant, or None if it is large, sparse, damaged or not numeric."""
        if value not in self._arrays:
            self._arrays[value] = self._read(self._held(value.producer) if value.producer else value.tensor)
        return self._arrays[value]

    def _read(self, held: object) -> np.ndarray | None:
        if isinstance(held, np.ndarray):
            return None if held.dtype == object else held
        if not isinstance(held, TensorProto) or math.prod(held.dims) > SMALL or held.data_type == TensorProto.STRING:
            return None
        try:
            return self._weights.read(held)
        except (ValueError, TypeError, KeyError):  # validation reports a tensor that is damaged
            return None


def _held(node: Node) -> TensorProto | np.ndarray | None:
    if len(node.proto.attribute) != 1 or (attribute := node.proto.attribute[0]).HasField("sparse_tensor"):
        return None
    if attribute.HasField("t"):
        return attribute.t
    try:
        return np.array(node.attribute(attribute.name), _DTYPES.get(str(attribute.name).removeprefix("value_"), object))
    except (ValueError, TypeError):
        return None
