"""Reduces a failing graph to the few nodes that fail together. It knows only whether a set of nodes fails."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from compatlint.model.graph import Node

MAX_PATTERN = 24  # a longer run of nodes is not shrunk node by node
Fails = Callable[[list[Node]], bool]
Sources = Callable[[Node], Iterable[Node]]


def smallest_failing(nodes: list[Node], fails: Fails, sources: Sources) -> list[Node] | None:
    """Returns a small set of the nodes that fails, in order; None if even all of them pass.

    It bisects for the shortest prefix that fails, widens from that prefix's last node until the failure shows, and
    then drops the nodes that play no part. `sources` gives the nodes that feed a node.
    """
    good, bad = 0, len(nodes)
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if fails(nodes[:middle]) else (middle, bad)
    if not nodes or not fails(nodes[:bad]):
        return None
    subgraph = next(candidate for candidate in _widening(nodes[:bad], sources) if fails(candidate))
    if len(subgraph) <= MAX_PATTERN:
        for node in subgraph[:-1]:
            if fails(smaller := [other for other in subgraph if other is not node]):
                subgraph = smaller
    return subgraph


def _widening(prefix: list[Node], sources: Sources) -> Iterator[list[Node]]:
    """Yields the last node with more and more of its ancestors, and at last with its other predecessors too."""
    depth, size = 0, 0
    while len(subgraph := _ancestry(prefix[-1], depth, sources)) > size:
        yield subgraph
        depth, size = 2 * depth or 1, len(subgraph)
    size = 2
    while size < len(prefix):
        yield prefix[-size:]
        size *= 2
    yield prefix


def _ancestry(node: Node, depth: int, sources: Sources) -> list[Node]:
    found, layer = {node}, {node}
    for _ in range(depth):
        layer = {source for each in layer for source in sources(each)} - found
        found |= layer
    return sorted(found, key=lambda each: each.order)
