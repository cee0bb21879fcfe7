"""A small, hashable stand-in for onnx's TypeProto."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, TypeProto

Dim = int | str | None
BYTES = (TensorProto.INT8, TensorProto.UINT8)

_NUMBERS = frozenset({int})
_PLACEHOLDERS = ("?", "*", "-1", "none", "dynamic", "unk", "unknown")
_NAMES = {number: name.lower() for name, number in TensorProto.DataType.items()}
_NAMES |= {TensorProto.FLOAT: "float32", TensorProto.DOUBLE: "float64"}


def text(name: str | bytes) -> str:
    """Decodes a name from a proto. Protobuf returns bytes for one that is not UTF-8."""
    return name if isinstance(name, str) else name.decode(errors="replace")


def symbol(dim: Dim) -> str | None:
    """Returns the name of a dynamic dimension, if that name ties it to others.

    Some exporters give every dynamic dimension the same placeholder, which ties nothing.
    """
    return dim if isinstance(dim, str) and dim.lower() not in _PLACEHOLDERS else None


def dtype_name(dtype: int) -> str:
    """Returns the name of one of ONNX's element types, such as `float32`."""
    return _NAMES.get(dtype, f"type{dtype}")


class Type(NamedTuple):
    """The element type and shape of a value.

    `dtype` 0 and `shape` None mean unknown. Sequences, maps and optionals keep their proto in `encoded`.
    """

    dtype: int = 0
    shape: tuple[Dim, ...] | None = None
    kind: str = "tensor"
    encoded: bytes = b""

    @classmethod
    def of(cls, proto: TypeProto) -> Type:
        """Converts a TypeProto."""
        kind = proto.WhichOneof("value")
        if kind is None:
            return UNKNOWN
        if kind != "tensor_type":
            return cls(kind=kind.removesuffix("_type"), encoded=proto.SerializeToString())
        tensor = proto.tensor_type
        if not tensor.HasField("shape"):
            return cls(tensor.elem_type)
        dims = (d.dim_value if d.HasField("dim_value") else text(d.dim_param) or None for d in tensor.shape.dim)
        return cls(tensor.elem_type, tuple(dims))

    @classmethod
    def of_array(cls, array: np.ndarray) -> Type:
        """Returns the type of a NumPy array."""
        return cls(onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)

    def as_declared(self) -> Type:
        """Makes dimensions of -1 or 0 dynamic, which is what exporters mean by them."""
        if self.shape is None:
            return self
        return self._replace(shape=tuple(None if isinstance(d, int) and d <= 0 else d for d in self.shape))

    def without_shape(self) -> Type:
        """Drops the shape, including that of the tensors in a sequence or an optional."""
        if not self.encoded:
            return self._replace(shape=None)
        inner = proto = self.proto()
        while (kind := inner.WhichOneof("value")) in ("sequence_type", "optional_type"):
            inner = getattr(inner, kind).elem_type
        if kind == "tensor_type":
            inner.tensor_type.ClearField("shape")
        return Type.of(proto)

    def proto(self) -> TypeProto:
        """Converts to a TypeProto."""
        if self.encoded:
            return TypeProto.FromString(self.encoded)
        return onnx.helper.make_tensor_type_proto(self.dtype, self.shape)

    @property
    def known(self) -> bool:
        """Whether at least the element type is known."""
        return bool(self.dtype or self.encoded)

    @property
    def sizes(self) -> tuple[int, ...] | None:
        """The shape, when every dim is a number."""
        if self.shape is None or not _NUMBERS.issuperset(map(type, self.shape)):
            return None
        return self.shape  # type: ignore[return-value]

    def __str__(self) -> str:
        if self.kind != "tensor":
            return self.kind
        name = dtype_name(self.dtype) if self.dtype else "?"
        if self.shape is None:
            return name
        return f"{name}[{','.join('?' if d is None else str(d) for d in self.shape)}]"


UNKNOWN = Type()


def common(a: Type, b: Type) -> Type:
    """Returns what is known of a value that has one type or the other."""
    if a.kind != "tensor" or b.kind != "tensor":
        return a if a == b else a.without_shape()
    if a.shape is None or b.shape is None or len(a.shape) != len(b.shape):
        return Type(a.dtype or b.dtype)
    return Type(a.dtype or b.dtype, tuple(x if x == y else None for x, y in zip(a.shape, b.shape, strict=True)))
