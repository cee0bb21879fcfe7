"""Reads from the graph what a model's outputs hold, so that each can be measured in the way that it is used."""

from __future__ import annotations

from collections.abc import Iterator

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.numerics.drift import ClassAxis
from compatlint.precision.half import Layers


def class_axis(value: Value, layers: Layers) -> ClassAxis | None:
    """Returns the axis of classes, if the value looks like logits or probabilities.

    That is so if an ArgMax reads it, if a Softmax or a linear layer writes it, or if its name contains "logit".
    """
    rank, source = len(layers.shapes.type(value).shape or ()), _source(value)
    if source and source.op in ("Softmax", "LogSoftmax"):
        return ClassAxis(source.attribute("axis", -1), holds_probabilities=source.op == "Softmax")
    if reader := next((reader for reader in value.readers if reader.op == "ArgMax"), None):
        return ClassAxis(reader.attribute("axis", -1))
    if source and _is_linear(source, layers):
        return ClassAxis(-1)
    if "logit" in value.name.lower():
        return ClassAxis(1 if rank == 4 else -1)  # a segmentation has its classes as channels
    return None


def concatenated_parts(layers: Layers) -> list[Value]:
    """Returns the computed tensors that are concatenated into an output, such as a detector's boxes and its scores.

    Each has a scale of its own, so each is also measured alone.
    """
    parts: dict[Value, None] = {}
    pending = list(layers.model.graph.outputs)
    while pending:
        found = [part for part in _concatenated(pending.pop()) if part not in parts]
        parts.update(dict.fromkeys(found))
        pending += found
    return [part for part in parts if part.producer and part not in layers.static and layers.is_float(part)]


def _concatenated(value: Value) -> Iterator[Value]:
    while value.producer and value.producer.op in operators.REORDERING | {"Cast"}:
        value = value.producer.reads[0]
    if value.producer and value.producer.op == "Concat":
        yield from value.producer.reads


def _source(value: Value) -> Node | None:
    """Returns the node that computes a value, looking past copies and casts."""
    while value.producer and value.producer.op in ("Identity", "Cast"):
        value = value.producer.reads[0]
    return value.producer


def _is_linear(node: Node, layers: Layers) -> bool:
    """Returns whether a node is a matrix product, or adds a bias to one."""
    if node.op == "Add":
        computed = [value for value in node.reads if value not in layers.static]
        return len(computed) == 1 and bool(computed[0].producer and computed[0].producer.op == "MatMul")
    return node.op in ("Gemm", "MatMul")
