"""Classifies values by what they depend on: constants, input shapes, input contents or a random generator."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from compatlint.model import operators
from compatlint.model.graph import Node, Value


def is_random(node: Node) -> bool:
    """Whether the node, or one in its subgraphs, can give different results for the same inputs."""
    if node.op == "Dropout" and (training := node.input(2)):
        tensor = training.tensor or (training.producer and training.producer.attribute("value"))
        return tensor is None or any(getattr(tensor, "raw_data", b"")) or any(getattr(tensor, "int32_data", ()))
    return node.op in operators.RANDOM or any(is_random(inner) for body in node.bodies.values() for inner in body.nodes)


def static_values(nodes: Iterable[Node]) -> tuple[set[Value], set[Value]]:
    """Returns the values that follow from constants and shapes, and those among them that need a shape."""
    static: set[Value] = set()
    from_shapes: set[Value] = set()
    for node in nodes:
        reads = node.reads
        static.update(value for value in reads if value.tensor is not None)
        if node.op in operators.READS_ONLY_SHAPE or (static.issuperset(reads) and not is_random(node)):
            static.update(node.writes)
            if not static.issuperset(reads) or not from_shapes.isdisjoint(reads):
                from_shapes.update(node.writes)
    return static, from_shapes


def random_values(nodes: Iterable[Node], has_known_size: Callable[[Value], bool] = lambda _: True) -> set[Value]:
    """Returns the values that differ from run to run.

    The shape of such a value counts as random too, unless `has_known_size` says that it is known beforehand.
    """
    random: set[Value] = set()
    for node in nodes:
        sources = random.intersection(node.reads)
        if is_random(node) or (
            sources and not (node.op in operators.READS_ONLY_SHAPE and all(map(has_known_size, sources)))
        ):
            random.update(node.writes)
    return random
