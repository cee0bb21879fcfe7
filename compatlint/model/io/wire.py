"""Steps over large tensors in protobuf's wire format.

Protobuf parses all or nothing, and nothing over 2 GB. `skeleton` replaces each large payload with an
external-data reference to the place where it lies in the model's own file, so the rest parses in no time.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from mmap import mmap
from typing import NamedTuple

LARGE = 16 * 1024
LENGTH_DELIMITED = 2
RAW_DATA = 9

# The fields of each message that can lead to a tensor, by their numbers in onnx.proto.
ROUTES: dict[str, dict[int, str]] = {
    "model": {7: "graph", 25: "function"},
    "graph": {1: "node", 5: "tensor", 15: "sparse"},
    "function": {7: "node", 11: "attribute"},
    "sparse": {1: "tensor", 2: "tensor"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph", 22: "sparse", 23: "sparse"},
}
# Packed float_data and double_data have the same bytes as raw_data.
_PAYLOADS = {4, RAW_DATA, 10}
_EXTERNAL_DATA, _DATA_LOCATION = 13, 14
_FIXED_WIDTHS = {1: 8, 5: 4}
_MAX_DEPTH = 100  # protobuf's own limit
_MAX_TENSOR_FIELDS = 256  # more means unpacked values, which have no single payload

Buffer = bytes | mmap


class WireError(ValueError):
    """The bytes are not a whole protobuf message."""


class TruncatedError(WireError):
    """A field claims more bytes than its message has."""


class Field(NamedTuple):
    """One field of a message, with the offsets of its key, its body and its end."""

    number: int
    wire_type: int
    start: int
    body: int
    end: int


def varint(number: int) -> bytes:
    """Encodes a number as protobuf's variable-length integer."""
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


def header(number: int, length: int) -> bytes:
    """Encodes the key and the length that precede the body of a length-delimited field."""
    return varint(number << 3 | LENGTH_DELIMITED) + varint(length)


def _read_varint(data: Buffer, at: int, end: int) -> tuple[int, int]:
    if at < end and (byte := data[at]) < 0x80:  # as nearly every key and most lengths are
        return byte, at + 1
    number = 0
    for shift in range(0, 70, 7):
        if at >= end:
            raise TruncatedError
        byte = data[at]
        at += 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number, at
    raise WireError


def fields(data: Buffer, at: int, end: int) -> Iterator[Field]:
    """Yields the fields of the message that lies from `at` to `end`. Raises WireError."""
    while at < end:
        start = at
        key, body = _read_varint(data, at, end)
        number, wire_type = key >> 3, key & 7
        if number == 0:
            raise WireError
        if wire_type == LENGTH_DELIMITED:
            length, body = _read_varint(data, body, end)
            at = body + length
        elif wire_type == 0:
            _, at = _read_varint(data, body, end)
        elif wire_type in _FIXED_WIDTHS:
            at = body + _FIXED_WIDTHS[wire_type]
        else:
            raise WireError
        if at > end:
            raise TruncatedError
        yield Field(number, wire_type, start, body, at)


def skeleton(data: Buffer, location: str, large: int = LARGE) -> bytes:
    """Returns the model in `data`, with tensors of `large` bytes or more pointing into the file `location`."""

    def strip(message: str, start: int, end: int, depth: int) -> bytes:
        if depth > _MAX_DEPTH:
            raise WireError
        if message == "tensor":
            return _strip_tensor(data, start, end, location, large)
        pieces, copied = [], start
        for field in fields(data, start, end):
            child = ROUTES[message].get(field.number)
            if child and field.wire_type == LENGTH_DELIMITED and field.end - field.body >= large:
                body = strip(child, field.body, field.end, depth + 1)
                pieces += [data[copied : field.start], header(field.number, len(body)), body]
                copied = field.end
        return b"".join([*pieces, data[copied:end]])

    return strip("model", 0, len(data), 0)


def _strip_tensor(data: Buffer, start: int, end: int, location: str, large: int) -> bytes:
    found = list(islice(fields(data, start, end), _MAX_TENSOR_FIELDS))
    payloads = [field for field in found if field.number in _PAYLOADS]
    if len(found) == _MAX_TENSOR_FIELDS or len(payloads) != 1 or any(f.number == _EXTERNAL_DATA for f in found):
        return data[start:end]
    (payload,) = payloads
    length = payload.end - payload.body
    if payload.wire_type != LENGTH_DELIMITED or length < large:
        return data[start:end]
    reference = {"location": location, "offset": str(payload.body), "length": str(length)}
    entries = [_delimited(1, key.encode()) + _delimited(2, value.encode()) for key, value in reference.items()]
    return b"".join(
        [
            data[start : payload.start],
            data[payload.end : end],
            *(_delimited(_EXTERNAL_DATA, entry) for entry in entries),
            varint(_DATA_LOCATION << 3) + varint(1),
        ]
    )


def _delimited(number: int, body: bytes) -> bytes:
    return header(number, len(body)) + body
