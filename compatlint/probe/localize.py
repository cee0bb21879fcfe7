"""Finds the node to blame for a failure, with the help of graph reduction."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from compatlint.inputs.samples import Sample
from compatlint.model.graph import Node
from compatlint.probe.observations import Failed, Observation, fails_like
from compatlint.probe.reduce import MAX_PATTERN, Fails, smallest_failing
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.reference.reference import Reference

_log = logging.getLogger(__name__)
Test = Callable[[list[Node], Sequence[Sample]], Observation]


@dataclass(frozen=True, eq=False)
class Culprit:
    """The smallest set of nodes found to fail together, which is `subgraph`, and the `node` to name for it."""

    node: Node
    subgraph: list[Node]
    failure: Failed


def samples_for(failure: Failed, reference: Reference) -> list[Sample]:
    """Returns the samples that reproduce a failure. The first is included, as a runtime may fail on a second call."""
    return list(dict.fromkeys(reference.samples[:1] + ([failure.sample] if failure.sample else [])))


def localize(failure: Failed, nodes: list[Node], builder: SubgraphBuilder, test: Test) -> Culprit | None:
    """Returns the culprit among the nodes; None if no part of them fails in the same way.

    It handles a node that fails alone, nodes that fail only together, and a node that only refuses an earlier one's
    wrong output.
    """
    samples = samples_for(failure, builder.reference)
    seen: dict[tuple[Node, ...], Observation] = {}

    def fails(part: list[Node]) -> bool:
        if tuple(part) not in seen:
            _log.debug("trying %d nodes, from %s to %s", len(part), _label(part[0]), _label(part[-1]))
            seen[tuple(part)] = test(part, samples)
        return fails_like(seen[tuple(part)], failure)

    if not (subgraph := _subgraph(failure, nodes, builder, fails)):
        _log.debug("no part of the model fails in this way")
        return None
    own = seen[tuple(subgraph)]
    assert isinstance(own, Failed)
    earlier = test(subgraph[:-1], samples) if failure.effect != "wrong" else None
    if isinstance(earlier, Failed) and earlier.effect == "wrong":  # noqa: SIM102
        if cause := localize(earlier, subgraph[:-1], builder, test):
            return cause
    blamed = _blame(subgraph, own, builder)
    subgraph = [blamed] if builder.is_static(blamed) else subgraph
    _log.debug("blaming %s, among %d nodes", _label(blamed), len(subgraph))
    return Culprit(blamed, subgraph, own)


def named_constant(subgraph: list[Node], failure: Failed, builder: SubgraphBuilder) -> Node | None:
    """Returns the constant or shape node that a load error names, among those that the subgraph brings along."""
    brought = (node for node in builder.with_constants(subgraph) if builder.is_static(node))
    return next((node for node in brought if failure.effect == "load" and _is_named(node, failure)), None)


def similar_subgraphs(culprit: Culprit, nodes: list[Node], builder: SubgraphBuilder) -> list[list[Node]]:
    """Returns the other places where the culprit's pattern occurs. Testing those saves a search for each."""
    last, ops = culprit.subgraph[-1], [node.op for node in culprit.subgraph]
    if len(ops) > MAX_PATTERN:
        return []
    alike = (node for node in nodes if node.op == last.op and node.proto.attribute == last.proto.attribute)
    subgraphs = (_matching(culprit.subgraph, node, builder) for node in alike)
    return [subgraph for subgraph in subgraphs if [node.op for node in subgraph] == ops]


def _subgraph(failure: Failed, nodes: list[Node], builder: SubgraphBuilder, fails: Fails) -> list[Node] | None:
    def sources(node: Node) -> Iterator[Node]:
        producers = (value.producer for value in node.reads if value not in builder.static)
        return (producer for producer in producers if producer and producer not in builder.removed)

    if failure.effect == "wrong":  # a static node shows no values of its own; subgraphs bring it along
        nodes = [node for node in nodes if not builder.is_static(node)] or nodes
        if failure.value and failure.value.producer in nodes and not failure.value.is_output:
            nodes = nodes[: nodes.index(failure.value.producer) + 1]
    elif len(named := [node for node in nodes if _is_named(node, failure)]) == 1 and fails(named):
        return named
    return smallest_failing(nodes, fails, sources)


def _blame(subgraph: list[Node], failure: Failed, builder: SubgraphBuilder) -> Node:
    """Chooses the node to name. In a faulty fusion that is the one before the last, whose result is misread."""
    last = subgraph[-1]
    if named := named_constant(subgraph, failure, builder):
        return named
    if len(subgraph) > MAX_PATTERN:
        return failure.value.producer if failure.value and failure.value.producer else last
    if failure.right and failure.effect == "wrong":
        return last
    feeders = [node for node in subgraph if any(value.producer is node for value in last.reads)]
    return feeders[-1] if feeders else last


def _matching(pattern: list[Node], last: Node, builder: SubgraphBuilder) -> list[Node]:
    matched = {pattern[-1]: last}
    for node in reversed(pattern):
        for ours, theirs in zip(node.inputs, matched[node].inputs if node in matched else (), strict=False):
            source = theirs and theirs.producer
            if ours and ours.producer in pattern and source and source not in builder.removed:
                matched[ours.producer] = source
    return [matched[node] for node in pattern if node in matched]


def _is_named(node: Node, failure: Failed) -> bool:
    """Returns whether the runtime's own message mentions the node."""
    names = [node.name, *(str(value.name) for value in node.writes)]
    message = failure.message
    return any(re.search(rf"""[!('"]{re.escape(name)}[)'"]""", message) for name in names if name and name in message)


def _label(node: Node) -> str:
    return f"{node.op} {node.name or node.path!r}"
