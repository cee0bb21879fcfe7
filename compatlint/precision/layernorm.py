"""Recognises a LayerNorm that an exporter has decomposed into elementary operators."""

from __future__ import annotations

from dataclasses import dataclass

from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

_STEPS = ("ReduceMean", "Add", "Sqrt", "Div")  # after the square


@dataclass(frozen=True)
class LayerNorm:
    """A decomposed LayerNorm. `last` computes (x - mean) / sqrt(variance + epsilon) over the axes from `axis` on."""

    x: Value
    axis: int
    epsilon: float
    last: Node


def layernorm_around(node: Node, shapes: Shapes) -> LayerNorm | None:
    """Matches the decomposed LayerNorm in which `node` is the square or the addition of epsilon."""
    if node.op == "Add":
        means = (value.producer for value in node.reads if value.producer and value.producer.op == "ReduceMean")
        square = next((mean.reads[0].producer for mean in means), None)
        return layernorm_around(square, shapes) if square and square.op != "Add" else None
    chain = [node]
    for op in _STEPS:
        result = chain[-1].writes[0]
        if result.is_output or [reader.op for reader in result.readers] != [op]:
            return None
        chain += result.readers
    _, variance, add, root, last = chain
    centred = node.reads[0]
    is_square = node.inputs == [centred] * 2 if node.op == "Mul" else node.op == "Pow" and _number(node, shapes) == 2
    centring = centred.producer
    if not is_square or last.inputs != [centred, *root.writes] or not centring or centring.op != "Sub":
        return None
    x, mean = centring.reads[0], centring.reads[1].producer
    if not mean or mean.op != "ReduceMean" or mean.reads[0] is not x:
        return None
    axis, epsilon = _first_axis(mean, shapes), _number(add, shapes)
    if axis is None or axis != _first_axis(variance, shapes) or epsilon is None:
        return None
    is_same_rank = len(shapes.type(last.writes[0]).shape or ()) == len(shapes.type(x).shape or ())
    return LayerNorm(x, axis, epsilon, last) if is_same_rank else None


def _number(node: Node, shapes: Shapes) -> float | None:
    """Returns the node's constant scalar operand, if it has one. For a Pow, only the exponent counts."""
    static, from_shapes = shapes.model.constness
    candidates = node.reads[1:] if node.op == "Pow" else node.reads
    operands = (value for value in candidates if value in static and value not in from_shapes)
    return next((float(a.item()) for a in map(shapes.value, operands) if a is not None and a.size == 1), None)


def _first_axis(mean: Node, shapes: Shapes) -> int | None:
    """Returns the first reduced axis as a negative index, or None unless the mean keeps and covers the last axes."""
    axes = shapes.value(mean.input(1)) if mean.input(1) else mean.attribute("axes")
    rank = len(shapes.type(mean.reads[0]).shape or ())
    if axes is None or not len(axes) or not rank or not mean.attribute("keepdims"):
        return None
    return -len(axes) if sorted(axis % rank for axis in axes) == list(range(rank - len(axes), rank)) else None
