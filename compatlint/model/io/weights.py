"""Finds and reads the tensors that were left on disk."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import AttributeProto, GraphProto, ModelProto, NodeProto, SparseTensorProto, TensorProto

from compatlint.errors import UnreadableModelError
from compatlint.model.io.file_types import LFS_ADVICE, is_lfs_pointer

# A reference with this location points into the model's own file, whatever that is called.
OWN_FILE = "#model"
_CHUNK = 8 << 20
_PACKED_BITS = {"UINT4": 4, "INT4": 4, "FLOAT4E2M1": 4, "UINT2": 2, "INT2": 2, "FLOAT6E2M3": 6, "FLOAT6E3M2": 6}


class Span(NamedTuple):
    """A range of bytes in a file."""

    file: Path
    offset: int
    length: int

    def chunks(self) -> Iterator[bytes]:
        """Reads the bytes, a few megabytes at a time."""
        with self.file.open("rb") as source:
            source.seek(self.offset)
            left = self.length
            while left:
                chunk = source.read(min(left, _CHUNK))
                if not chunk:
                    raise UnreadableModelError(f"{self.file} shrank while it was being read")
                left -= len(chunk)
                yield chunk


def on_disk(tensor: TensorProto) -> bool:
    """Whether the tensor's data was left in a file, either the model's own or an external one."""
    return tensor.data_location == TensorProto.EXTERNAL


def location(tensor: TensorProto) -> str:
    """Returns the name of the file that a tensor refers to; empty if it holds its own data."""
    return {entry.key: entry.value for entry in tensor.external_data}.get("location", "")


def is_external(tensor: TensorProto) -> bool:
    """True when the user's model keeps the tensor in another file."""
    return on_disk(tensor) and location(tensor) != OWN_FILE


def storage_field(tensor: TensorProto) -> str:
    """Returns the name of the field that holds a tensor's values."""
    typed = ("float_data", "int32_data", "int64_data", "double_data", "uint64_data", "string_data")
    return next((name for name in typed if len(getattr(tensor, name))), "raw_data")


def byte_size(tensor: TensorProto) -> int | None:
    """Returns the length that a tensor's raw data must have; None for strings and for unknown types."""
    bits = _bits(tensor.data_type)
    return None if bits is None else (math.prod(tensor.dims) * bits + 7) // 8


@cache
def _bits(dtype: int) -> int | None:
    if dtype == TensorProto.STRING or dtype not in onnx.helper.get_all_tensor_dtypes():
        return None
    packed = _PACKED_BITS.get(TensorProto.DataType.Name(dtype))
    return packed or 8 * onnx.helper.tensor_dtype_to_np_dtype(dtype).itemsize


def point_at(tensor: TensorProto, file: str, offset: int, length: int) -> None:
    """Replaces a tensor's data with a reference to a range of a file."""
    tensor.ClearField("raw_data")
    tensor.ClearField("external_data")
    tensor.data_location = TensorProto.EXTERNAL
    for key, value in (("location", file), ("offset", offset), ("length", length)):
        tensor.external_data.add(key=key, value=str(value))


def tensors(model: ModelProto) -> Iterator[TensorProto]:
    """Yields every tensor of a model, including those in attributes, subgraphs and functions."""

    def in_graph(graph: GraphProto) -> Iterator[TensorProto]:
        yield from graph.initializer
        yield from in_sparse(graph.sparse_initializer)
        yield from in_nodes(graph.node)

    def in_sparse(sparse: Iterable[SparseTensorProto]) -> Iterator[TensorProto]:
        return (part for tensor in sparse for part in (tensor.values, tensor.indices) if part.ByteSize())

    def in_nodes(nodes: Iterable[NodeProto]) -> Iterator[TensorProto]:
        return in_attributes(attribute for node in nodes for attribute in node.attribute)

    def in_attributes(attributes: Iterable[AttributeProto]) -> Iterator[TensorProto]:
        for attribute in attributes:
            for field, content in attribute.ListFields():
                if field.name in holders:
                    yield from holders[field.name](content)

    holders: dict[str, Callable[[Any], Iterable[TensorProto]]] = {
        "t": lambda tensor: [tensor],
        "tensors": iter,
        "g": in_graph,
        "graphs": lambda graphs: (tensor for graph in graphs for tensor in in_graph(graph)),
        "sparse_tensor": lambda sparse: in_sparse([sparse]),
        "sparse_tensors": in_sparse,
    }
    yield from in_graph(model.graph)
    for function in model.functions:
        yield from in_nodes(function.node)
        yield from in_attributes(function.attribute_proto)


class Weights:
    """Reads the on-disk tensors of the model at `path`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[str, tuple[Path, int]] = {}

    def span(self, tensor: TensorProto) -> Span:
        """Returns where an on-disk tensor's bytes lie. Raises UnreadableModelError if they are not there."""
        entries = {entry.key: entry.value for entry in tensor.external_data}
        file, size = self._file(entries.get("location", ""))
        try:
            offset = int(entries.get("offset") or 0)
            length = int(entries.get("length") or 0) or byte_size(tensor) or 0
        except ValueError:
            offset = length = -1
        if offset < 0 or length < 0:
            raise UnreadableModelError(f"weight {tensor.name!r} has an offset or a length that is not a size")
        if offset + length > size:
            raise UnreadableModelError(
                f"its weights file {file.name} is too short: {tensor.name!r} ends at byte {offset + length:,} "
                f"and the file has {size:,}"
            )
        return Span(file, offset, length)

    def read(self, tensor: TensorProto) -> np.ndarray:
        """Returns a tensor's contents, from memory or from disk."""
        if on_disk(tensor):
            raw = b"".join(self.span(tensor).chunks())
            tensor = TensorProto(dims=tensor.dims, data_type=tensor.data_type, raw_data=raw)
        return onnx.numpy_helper.to_array(tensor)

    def _file(self, name: str) -> tuple[Path, int]:
        if name not in self._files:
            file = self.path if name == OWN_FILE else self._beside_model(name)
            self._files[name] = file, file.stat().st_size
        return self._files[name]

    def _beside_model(self, name: str) -> Path:
        # The test is on the text: a model cannot plant a symlink, and Hugging Face's cache is made of them.
        spellings = PurePosixPath(str(name)), PureWindowsPath(str(name))
        if not isinstance(name, str) or "\0" in name or any(p.anchor or ".." in p.parts for p in spellings):
            raise UnreadableModelError(f"it names a weights file outside its own folder: {name!r}")
        file = self.path.parent / name
        try:
            with file.open("rb") as source:
                head = source.read(64)
        except FileNotFoundError:
            raise UnreadableModelError(f"its weights file {name} is missing; it belongs beside the model") from None
        except OSError as error:
            raise UnreadableModelError(f"its weights file {name} cannot be read: {error.strerror}") from None
        if is_lfs_pointer(head):
            raise UnreadableModelError(f"its weights file {name} is {LFS_ADVICE}")
        return file
