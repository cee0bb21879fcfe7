"""Finds where to end a model whose remaining faults all lie in its post-processing."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.plan import SizePlan
from compatlint.model.types import BYTES
from compatlint.plural import count

_MAX_SHARE = 0.5  # of the nodes
_MAX_WIDENING = 16  # nodes that may go as well, if that leaves fewer tensors to hand over
_REARRANGES = operators.REARRANGING | {"Cast"}
_TASKS = {
    **dict.fromkeys(("Add", "Div", "Mod", "Mul", "Sub"), "do arithmetic"),
    **dict.fromkeys(("Gather", "GatherElements", "GatherND"), "pick entries by index"),
    **dict.fromkeys(("Slice", "Split"), "split"),
    "Concat": "join",
    "NonMaxSuppression": "suppress overlapping boxes",
    "NonZero": "find the entries that pass",
    "ReduceMax": "take maxima",
}


@dataclass(frozen=True)
class Cut:
    """The tensors at which to end a model, and a description of what host code must then do."""

    outputs: tuple[str, ...]
    description: str


def advise_cut(plan: SizePlan, faulty: Collection[Node]) -> Cut | None:
    """Says where to end the model, and what host code must then do. Returns None if a layer comes after a fault."""
    graph, static = plan.model.graph, plan.model.constness[0]
    working = [node for node in graph.nodes if not static.issuperset(node.writes)]
    tail = _with_descendants({node.top for node in faulty})
    if not tail or any(map(_is_layer, tail)):
        return None
    tail = _widened(tail, working, static)
    steps, handed = [node for node in working if node in tail], _handed_over(tail, static)
    if not handed or not steps or (len(steps) > _MAX_SHARE * len(working) and not any(map(_is_layer, working))):
        return None
    if any(plan.first.type(value).dtype in BYTES for value in handed):  # runtimes differ on how they return those
        return None
    kept = [value for value in graph.outputs if value.producer and value.producer not in tail]
    lost = ", ".join(repr(value.name) for value in graph.outputs if value.producer in tail)
    tasks = [task for task, _ in groupby(_task(node, plan) for node in steps if node.op not in _REARRANGES)]
    description = (
        f"End the model before its post-processing ({count(len(steps), 'node')}), where every error without a "
        f"fix lies. It then gives {', '.join(str(plan.first.type(value)) for value in handed)}. "
        f"Host code must then compute {lost}: {', '.join(tasks) or 'rearrange the values'}."
    )
    return Cut(tuple(str(value.name) for value in dict.fromkeys(handed + kept)), description)


def _is_layer(node: Node) -> bool:
    return node.op in operators.LAYERS or any(_is_layer(inner) for body in node.bodies.values() for inner in body.nodes)


def _with_descendants(nodes: set[Node]) -> set[Node]:
    found, pending = set(nodes), list(nodes)
    while pending:
        fresh = {reader.top for value in pending.pop().writes for reader in value.readers} - found
        found |= fresh
        pending += fresh
    return found


def _handed_over(tail: set[Node], static: set[Value]) -> list[Value]:
    read = (value for node in sorted(tail, key=lambda node: node.order) for value in node.reads)
    return list(dict.fromkeys(v for v in read if v.producer and v.producer not in tail and v not in static))


def _widened(tail: set[Node], working: list[Node], static: set[Value]) -> set[Node]:
    """Moves the cut up past the slicing that begins post-processing, to where it crosses the fewest tensors."""
    best = wider = tail
    while len(handed := _handed_over(wider, static)) > 1:
        latest = max((value.producer for value in handed if value.producer), key=lambda node: node.order)
        wider = wider | _with_descendants({latest})
        if any(map(_is_layer, wider)) or len((wider - tail).intersection(working)) > _MAX_WIDENING:
            break
        if 0 < len(_handed_over(wider, static)) < len(_handed_over(best, static)):
            best = wider
    return best


def _task(node: Node, plan: SizePlan) -> str:
    if node.op == "TopK" and (k := plan.first.value(node.input(1))) is not None:
        return f"keep the {int(k.ravel()[0])} {'largest' if node.attribute('largest', 1) else 'smallest'}"
    return _TASKS.get(node.op, f"apply {node.op}")
