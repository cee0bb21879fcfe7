"""Works out, from the reference's values alone, what a comparison could have shown and what it could not."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from compatlint.inputs.distributions import GIVEN
from compatlint.inputs.samples import Sample
from compatlint.model import operators
from compatlint.model.extract import sources_of
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.numerics.compare import allowance

Blindness = Literal["not compared", "not finite", "constant"]
_MAX_WATCHED = 32


@dataclass(frozen=True)
class Response:
    """How a value answered to the samples. `silent` is the share of its elements that could have shown nothing."""

    silent: float
    blindness: Blindness | None = None

    @property
    def is_blind(self) -> bool:
        return self.blindness in ("not finite", "constant")


def response(value: Value, samples: Sequence[Sample], tolerance: float) -> Response:
    """An element is silent if it is never finite, or moves by less from sample to sample than an error may."""
    arrays = [a for s in samples if s.shapes is samples[0].shapes and (a := s.array(value)) is not None]
    if not arrays:
        return Response(1, "not compared")
    if any(array.shape != arrays[0].shape for array in arrays) or arrays[0].dtype.kind == "U":
        return Response(0)
    stack = np.stack(arrays).astype(np.float32 if arrays[0].dtype == np.float32 else float, copy=False)
    is_finite = np.isfinite(stack)
    if not is_finite.any():
        return Response(1, "not finite" if stack.size else "constant")
    with np.errstate(all="ignore"):
        high, low = stack.max(0, where=is_finite, initial=-np.inf), stack.min(0, where=is_finite, initial=np.inf)
        allowed = allowance(arrays[0], tolerance)
        is_silent = (is_finite.sum(0) != 1) & ~(high - low > allowed)
        # The user's samples may all be alike, so there it is enough that the elements differ from each other.
        is_varied = samples[0].distribution is GIVEN and (high.size == 1 or high.max() - low.min() > allowed.max())
    return Response(float(is_silent.mean()), "constant" if is_silent.all() and not is_varied else None)


def behind(output: Value, skipped: Container[Value], *, deep: bool) -> list[Value]:
    """The inner values whose errors `output` may hide, nearest first. `deep` adds some from all over the graph."""
    found: list[Value] = []
    pending = [output]
    while pending and len(found) < _MAX_WATCHED:
        source = pending.pop(0).producer
        if source and source.op in operators.MASKING:
            fresh = [v for v in dict.fromkeys(source.reads) if v.producer and v not in skipped and v not in found]
            found += fresh
            pending += fresh
    if deep:
        earlier = [v for node in sources_of([output]) for v in node.writes[:1] if v not in skipped and v is not output]
        found += earlier[:: len(earlier) // _MAX_WATCHED + 1]
    return list(dict.fromkeys(found))


def nearest_shown(values: Iterable[Value], hidden: Container[Value]) -> list[Value]:
    """The values themselves, or for those that a runtime cannot return, the first ones computed from them."""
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
    return list(dict.fromkeys(v for value in values for node in value.readers for v in node.writes if v.is_used))


def conditions(graph: Graph) -> list[Value]:
    """The values that decide whether the subgraphs of the graph's nodes run."""
    deciding = (node.inputs[: 1 if node.op == "If" else 2] for node in graph.nodes if node.op in ("If", "Loop"))
    return [value for values in deciding for value in values if value]


def idle_bodies(graph: Graph, samples: Sequence[Sample]) -> list[Graph]:
    """The outermost subgraphs that are not known to have run on any sample."""
    idle = []
    for node in graph.nodes:
        for name, body in node.bodies.items():
            active = [sample for sample in samples if name == FUNCTION_BODY or _runs(node, name, sample)]
            idle += idle_bodies(body, active) if active else [body]
    return idle


def _runs(node: Node, body: str, sample: Sample) -> bool:
    def is_set(value: Value) -> bool | None:
        array = sample.array(value)
        array = sample.shapes.value(value) if array is None else array
        return None if array is None else bool((array > 0).all())

    if node.op == "If":
        return is_set(node.reads[0]) is (body == "then_branch")
    return node.op != "Loop" or all(is_set(value) for value in node.inputs[:2] if value)
