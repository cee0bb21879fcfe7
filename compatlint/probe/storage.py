"""Probes a runtime that may not read weights from external files."""

from __future__ import annotations

from onnx import TensorProto

from compatlint.model.graph import Node, Value
from compatlint.model.io.weights import is_external, on_disk
from compatlint.model.io.write import INLINE_BYTES, fits_in_one_file, room_for_weights
from compatlint.probe.localize import Test, samples_for
from compatlint.probe.observations import Failed, Inconclusive, fails_like
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import SubgraphBuilder

_MAX_NODES_TRIED = 3


def failure_from_storage(runner: TargetRunner, builder: SubgraphBuilder, test: Test, whole: Failed) -> Failed | None:
    """Returns a failure that goes away or changes when the same nodes embed their weights."""
    model, samples = builder.model, samples_for(whole, builder.reference)
    costs = {node: sum(n for v, n in _weights_read(builder, [node]) if _is_apart(v, n)) for node in model.graph.nodes}
    for node in sorted((node for node, cost in costs.items() if cost), key=costs.__getitem__)[:_MAX_NODES_TRIED]:
        embedded = test([node], samples)
        if not isinstance(embedded, Inconclusive) and (case := builder.build([node], samples, external_weights=True)):
            apart = runner.run(case)
            if isinstance(apart, Failed) and not fails_like(embedded, apart):
                return apart
    # The weights are too small to lie apart in a subgraph, or only some of their readers trip on them.
    if fits_in_one_file(model.proto, model.weights):
        embedded = test(builder.remaining(model.graph.nodes), samples)
        if not isinstance(embedded, Inconclusive) and not fails_like(embedded, whole):
            return whole
    return None


def embeddable_parts(builder: SubgraphBuilder) -> list[list[Node]]:
    """Splits the graph into runs of nodes whose weights fit in one file. A node too large alone is left out."""
    model = builder.model
    if fits_in_one_file(model.proto, model.weights):
        return [model.graph.nodes]
    room = room_for_weights(model.proto)
    parts: list[list[Node]] = [[]]
    held: dict[Value, int] = {}
    for node in model.graph.nodes:
        needed = dict(_weights_read(builder, builder.with_constants([node])))
        if sum(needed.values()) >= room:
            continue
        held |= needed
        if needed and sum(held.values()) >= room:
            parts.append([])
            held = needed
        parts[-1].append(node)
    return parts


def _weights_read(builder: SubgraphBuilder, nodes: list[Node]) -> list[tuple[Value, int]]:
    """Each with its length in bytes."""
    return [
        (value, builder.model.weights.span(value.tensor).length)
        for node in nodes
        for value in node.reads
        if isinstance(value.tensor, TensorProto) and on_disk(value.tensor)
    ]


def _is_apart(weight: Value, length: int) -> bool:
    """Returns whether it lies in another file, and would in a subgraph too."""
    return isinstance(weight.tensor, TensorProto) and is_external(weight.tensor) and length >= INLINE_BYTES
