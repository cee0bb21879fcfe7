"""Finds the inner values and the branches that a comparison of the outputs alone would not cover."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from compatlint.inputs.samples import Sample
from compatlint.model import operators
from compatlint.model.extract import nodes_needed_for
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.reference.cache import ValueCache

_MAX_WATCHED = 32  # further outputs for each output, which bounds the cost of the second run


def behind(output: Value, skipped: Container[Value], *, deep: bool) -> list[Value]:
    """Returns the inner values whose errors `output` may hide, nearest first. `deep` adds distant ones too."""
    found: list[Value] = []
    pending = [output]
    while pending and len(found) < _MAX_WATCHED:
        source = pending.pop(0).producer
        if source and source.op in operators.MASKING:
            fresh = [v for v in dict.fromkeys(source.reads) if v.producer and v not in skipped and v not in found]
            found += fresh
            pending += fresh
    if deep:
        earlier = [
            v for node in nodes_needed_for([output]) for v in node.writes[:1] if v not in skipped and v is not output
        ]
        found += earlier[:: len(earlier) // _MAX_WATCHED + 1]
    return list(dict.fromkeys(found))


def nearest_shown(values: Iterable[Value], hidden: Container[Value]) -> list[Value]:
    """Returns the values, with each that a runtime cannot return replaced by the first ones computed from it."""
    shown, pending = [], list(values)
    seen = set(pending)
    while pending:
        value = pending.pop()
        if value.is_output or value not in hidden:
            shown.append(value)
        else:
            pending += (fresh := [later for later in following([value]) if later not in seen])
            seen.update(fresh)
    return shown


def following(values: Iterable[Value]) -> list[Value]:
    """Returns the values that are computed directly from these."""
    return list(dict.fromkeys(v for value in values for node in value.readers for v in node.writes if v.is_used))


def conditions(graph: Graph) -> list[Value]:
    """Returns the values that decide whether the subgraphs of the graph's nodes run."""
    deciding = (node.inputs[: 1 if node.op == "If" else 2] for node in graph.nodes if node.op in ("If", "Loop"))
    return [value for values in deciding for value in values if value]


def unexecuted_bodies(graph: Graph, samples: Sequence[Sample], values: ValueCache) -> list[Graph]:
    """Returns the outermost subgraphs that are not known to have run on any sample."""
    unexecuted = []
    for node in graph.nodes:
        for name, body in node.bodies.items():
            active = [sample for sample in samples if name == FUNCTION_BODY or _runs(node, name, sample, values)]
            unexecuted += unexecuted_bodies(body, active, values) if active else [body]
    return unexecuted


def _runs(node: Node, body: str, sample: Sample, values: ValueCache) -> bool:
    def is_set(value: Value) -> bool | None:
        array = values.array(value, sample)
        array = sample.shapes.value(value) if array is None else array
        return None if array is None else bool((array > 0).all())

    if node.op == "If":
        return is_set(node.reads[0]) is (body == "then_branch")
    return node.op != "Loop" or all(is_set(value) for value in node.inputs[:2] if value)


def one_for_each_size(samples: Sequence[Sample], also: Sample | None = None) -> list[Sample]:
    """Returns the first sample at each size, and `also`, in their order."""
    by_size = {sample.shapes: sample for sample in reversed(samples)}
    return [sample for sample in samples if sample in (*by_size.values(), also)]
