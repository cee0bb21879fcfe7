"""Opens a model file and leaves its weights on disk."""

from __future__ import annotations

import mmap
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from google.protobuf.message import DecodeError
from onnx import ModelProto, TensorProto

from compatlint.errors import UnreadableModelError
from compatlint.model.constness import static_values
from compatlint.model.graph import Graph, Node, Value
from compatlint.model.io import wire
from compatlint.model.io.constants import Constants
from compatlint.model.io.file_types import what_instead
from compatlint.model.io.graph_builder import build_view
from compatlint.model.io.weights import OWN_FILE, Weights, is_external, on_disk, storage_field, tensors

PROTOBUF_LIMIT = 2**31 - 1


@dataclass(eq=False)
class Model:
    """A model's structure. Large tensors in `proto` are references that `weights` resolves."""

    proto: ModelProto
    weights: Weights
    external: list[TensorProto] = field(default_factory=list)
    size: int = 0
    name: str = ""  # what the user calls it, which is not its path if it was shortened

    @property
    def path(self) -> Path:
        """The model's file."""
        return self.weights.path

    @cached_property
    def graph(self) -> Graph:
        """The read-only view of the main graph. Building it raises InvalidModelError if it is malformed."""
        return build_view(self.proto)

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node, each after those it reads from, with subgraphs and function bodies."""
        return list(self.graph.walk())

    @cached_property
    def tensors(self) -> list[TensorProto]:
        """Every tensor, including those in attributes, subgraphs and functions."""
        return list(tensors(self.proto))

    @cached_property
    def storage(self) -> set[tuple[int, str]]:
        """The pairs of an element type and a field in which tensors of that type hold their values."""
        return {(tensor.data_type, storage_field(tensor)) for tensor in self.tensors}

    @cached_property
    def constants(self) -> Constants:
        """The contents of the model's small constants."""
        return Constants(self.weights)

    @cached_property
    def constness(self) -> tuple[set[Value], set[Value]]:
        """The values that follow from constants and shapes, and those among them that need a shape."""
        return static_values(self.nodes)

    @cached_property
    def by_path(self) -> dict[str, Node]:
        """Every node under its path, which is how a finding refers to it."""
        return {node.path: node for node in self.nodes}

    @property
    def opset(self) -> int:
        """The opset of the default domain."""
        return self.graph.opsets.get("", 0)


def load(path: Path) -> Model:
    """Opens a model without reading its large weights. Raises UnreadableModelError."""
    try:
        model = Model(parse(path), Weights(path), size=path.stat().st_size, name=str(path))
    except OSError as error:
        raise UnreadableModelError(f"it cannot be read: {error.strerror or error}") from None
    for tensor in model.tensors:
        if on_disk(tensor) and is_external(tensor):
            model.external.append(tensor)
            model.size += model.weights.span(tensor).length
    return model


def parse(path: Path) -> ModelProto:
    """Parses a model file, with references in place of its large tensors. Raises UnreadableModelError or OSError."""
    if path.exists() and not path.is_file():
        raise UnreadableModelError("it is not a regular file")
    with path.open("rb") as file:
        if other := what_instead(file.read(256)):
            raise UnreadableModelError(f"it is {other}")
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            starts_like_onnx = data[0] == 0x08  # every exporter writes ir_version first
            try:
                proto = ModelProto.FromString(wire.skeleton(data, OWN_FILE))
            except (wire.WireError, DecodeError) as error:
                if not starts_like_onnx:
                    raise UnreadableModelError("it is not an ONNX model") from None
                if isinstance(error, wire.TruncatedError):
                    raise UnreadableModelError("it is cut short; copy or download it again") from None
                raise UnreadableModelError("it is damaged, or nested deeper than protobuf can read") from None
    if not proto.HasField("graph"):
        raise UnreadableModelError("it is not an ONNX model: it holds no graph")
    return proto
