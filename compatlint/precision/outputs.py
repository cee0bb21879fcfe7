"""Reads from the graph what a model's outputs hold, so that each can be measured in the way that it is used."""

from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.numerics.drift import ClassAxis
from compatlint.precision.half import Layers

_PACKING = {"Optional", "SequenceConstruct", "SequenceEmpty", "SequenceInsert", "SplitToSequence", "ai.onnx.ml.ZipMap"}


def class_axis(value: Value, layers: Layers) -> ClassAxis | None:
    """Returns the axis of classes, if the value looks like logits or probabilities.

    That is so if an ArgMax or a TopK reads it, if a Softmax or a linear layer writes it, or if its name contains
    "logit".
    """
    rank, source = len(layers.shapes.type(value).shape or ()), _source(value)
    if source and source.op in ("Softmax", "LogSoftmax"):
        return ClassAxis(source.attribute("axis", -1), holds_probabilities=source.op == "Softmax")
    if reader := next(filter(_picks_the_largest, value.readers), None):
        return ClassAxis(reader.attribute("axis", -1))
    if source and _is_linear(source, layers):
        return ClassAxis(-1)
    if "logit" in value.name.lower():
        return ClassAxis(1 if rank == 4 else -1)  # a segmentation has its classes as channels
    return None


def judged_values(layers: Layers) -> list[Value]:
    """Returns the outputs, and the computed values that they are put together from.

    The parts of a Concat, such as a detector's boxes and its scores, each have a scale of their own, so each is also
    measured alone. A sequence or a map is measured through the tensors that are packed into it.
    """
    found = list(dict.fromkeys(layers.model.graph.outputs))
    for value in found:
        found += [part for part in _parts(value) if part not in found and part.producer and part not in layers.static]
    return [value for value in found if not value.producer or value.producer.op not in _PACKING]


def _parts(value: Value) -> list[Value]:
    while value.producer and value.producer.op in operators.REORDERING | {"Cast"}:
        value = value.producer.reads[0]
    source = value.producer
    return list(dict.fromkeys(source.reads)) if source and source.op in _PACKING | {"Concat"} else []


def _picks_the_largest(node: Node) -> bool:
    return node.op in ("ArgMax", "Hardmax", "TopK") and bool(node.attribute("largest", 1))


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
