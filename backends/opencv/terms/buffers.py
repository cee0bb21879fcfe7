"""Follows how 4.x hands out memory, to learn which results get a buffer that an earlier layer has finished with."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

_IN_PLACE = operators.RESHAPING | operators.UNARY | {"BatchNormalization", "Cast", "Dropout", "PRelu"}
_LAYER_FOR_EACH_CONSTANT = operators.BROADCASTING | {"Concat", "Gather"}


@dataclass(eq=False)
class _Buffer:
    size: int
    readers: float  # how many layers have yet to read it; an input of the model is never given up


class _Pool:
    def __init__(self) -> None:
        self._free: list[_Buffer] = []

    def take(self, size: int, readers: float) -> tuple[_Buffer, bool]:
        """Returns the smallest free buffer that is large enough, or a new one, and whether it has been used before."""
        found = min((each for each in self._free if each.size >= size), key=lambda each: each.size, default=None)
        if found is None:
            return _Buffer(size, readers), False
        self._free.remove(found)
        found.readers = readers
        return found, True

    def release(self, buffer: _Buffer) -> None:
        buffer.readers -= 1
        if not buffer.readers:
            self._free.append(buffer)


def recycled_values(shapes: Shapes, is_folded: Callable[[Node], bool], fused_gelus: set[Node]) -> set[Value]:
    """Returns the results that get a used buffer. One that a layer writes over its input does not count."""

    def size(value: Value) -> int:
        return math.prod(dim if isinstance(dim, int) else 1 for dim in shapes.type(value).shape or ())

    graph = shapes.model.graph
    layers = _layers([node for node in graph.nodes if node.reads and not is_folded(node)], fused_gelus)
    readers = Counter([*(value for _, reads, _ in layers for value in reads), *graph.outputs])
    buffers = {value: _Buffer(size(value), math.inf) for value in graph.inputs}
    pool, recycled = _Pool(), set()
    for node, reads, op in layers:
        held = [buffers[value] for value in reads if value in buffers]
        if op in _IN_PLACE and len(held) == 1 and held[0].readers == 1 and node.writes:
            buffers[node.writes[0]] = held[0]
            held[0].readers = readers[node.writes[0]] or math.inf
            continue
        if op in _LAYER_FOR_EACH_CONSTANT:
            held += [pool.take(size(value), 1)[0] for value in reads if value not in buffers]
        for value in node.writes:
            buffers[value], is_used = pool.take(size(value), readers[value] or math.inf)
            if is_used:
                recycled.add(value)
        if op in ("LogSoftmax", "Softmax") and (shape := shapes.type(reads[0]).shape):
            length = shape[node.attribute("axis") % len(shape)]
            held.append(pool.take(size(reads[0]) // (length if isinstance(length, int) and length else 1), 1)[0])
        for buffer in held:
            pool.release(buffer)
    return recycled


def _layers(nodes: list[Node], fused_gelus: set[Node]) -> list[tuple[Node, list[Value], str]]:
    """Returns the node, the inputs and the operator of each layer. The last node of a fused GELU stands for it."""
    layers = []
    for node in nodes:
        if node not in fused_gelus:
            layers.append((node, node.reads, node.op))
        elif node.op == "Div":
            last = node
            for _ in range(4):
                last = last.writes[0].readers[0]
            layers.append((last, node.reads[:1], "Gelu"))
    return layers
