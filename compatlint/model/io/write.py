"""Writes a model, streaming its on-disk tensors from the files that they lie in."""

from __future__ import annotations

from pathlib import Path
from typing import BinaryIO

from google.protobuf.message import EncodeError
from onnx import ModelProto, TensorProto

from compatlint.model.io import wire
from compatlint.model.io.load import PROTOBUF_LIMIT
from compatlint.model.io.weights import Span, Weights, on_disk, point_at, tensors

INLINE_BYTES = 1024  # shape inference cannot read external tensors, so small ones stay in the model
Piece = bytes | Span


def room_for_weights(proto: ModelProto) -> int:
    """Returns how many bytes of on-disk tensors one file can hold beside `proto`."""
    try:
        return PROTOBUF_LIMIT - proto.ByteSize()
    except (EncodeError, ValueError):  # protobuf cannot even measure it
        return 0


def fits_in_one_file(proto: ModelProto, weights: Weights) -> bool:
    """Whether the model stays under protobuf's limit of 2 GB with its weights embedded."""
    return sum(weights.span(t).length for t in tensors(proto) if on_disk(t)) < room_for_weights(proto)


def write(proto: ModelProto, weights: Weights, path: Path, data_file: Path | None = None) -> list[Path]:
    """Writes `path` and returns the files written.

    Weights go to `data_file` when one is given, or to `PATH.data` when they are too large to embed. Some importers
    ignore offsets and read that file from start to end. It therefore holds the main graph's initializers in their order
    and without gaps, and any other tensor only if the model's own file has no room for it.
    """
    if data_file is None and fits_in_one_file(proto, weights):
        encoded = proto.SerializeToString()
        with path.open("wb") as out:
            for piece in _embedded("model", encoded, 0, len(encoded), weights):
                out.writelines([piece] if isinstance(piece, bytes) else piece.chunks())
        return [path]
    data_file = data_file or path.with_name(f"{path.name}.data")
    copy = ModelProto()
    copy.CopyFrom(proto)
    with data_file.open("wb") as out:
        for tensor in copy.graph.initializer:
            _move_out(tensor, weights, out, data_file.name)
        others = list(tensors(copy))[len(copy.graph.initializer) :]
        has_room = sum(weights.span(t).length for t in others if on_disk(t)) < room_for_weights(copy)
        for tensor in others:
            if has_room:
                _move_in(tensor, weights)
            else:
                _move_out(tensor, weights, out, data_file.name)
    path.write_bytes(copy.SerializeToString())
    return [path, data_file]


def _move_out(tensor: TensorProto, weights: Weights, out: BinaryIO, file_name: str) -> None:
    """Appends a tensor's data to the weights file, unless it is small."""
    span = weights.span(tensor) if on_disk(tensor) else None
    if (span.length if span else len(tensor.raw_data)) < INLINE_BYTES:
        _move_in(tensor, weights)
        return
    offset = out.tell()
    out.writelines(span.chunks() if span else [tensor.raw_data])
    point_at(tensor, file_name, offset, out.tell() - offset)


def _move_in(tensor: TensorProto, weights: Weights) -> None:
    if on_disk(tensor):
        tensor.raw_data = b"".join(weights.span(tensor).chunks())
        _forget_location(tensor)


def _forget_location(tensor: TensorProto) -> None:
    tensor.ClearField("external_data")
    tensor.ClearField("data_location")


def _embedded(message: str, data: bytes, start: int, end: int, weights: Weights) -> list[Piece]:
    """The reverse of `wire.skeleton`."""
    if data.find(b"location", start, end) < 0:
        return [data[start:end]]
    if message == "tensor":
        tensor = TensorProto.FromString(data[start:end])
        if not on_disk(tensor):
            return [data[start:end]]
        span = weights.span(tensor)
        _forget_location(tensor)
        return [tensor.SerializeToString() + wire.header(wire.RAW_DATA, span.length), span]
    pieces: list[Piece] = []
    for field in wire.fields(data, start, end):
        child = wire.ROUTES[message].get(field.number)
        if child and field.wire_type == wire.LENGTH_DELIMITED:
            body = _embedded(child, data, field.body, field.end, weights)
            length = sum(len(piece) if isinstance(piece, bytes) else piece.length for piece in body)
            pieces += [wire.header(field.number, length), *body]
        else:
            pieces.append(data[field.start : field.end])
    return pieces
