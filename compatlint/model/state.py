"""Pairs a model's outputs with the inputs that they feed at the next step: a key-value cache or a recurrent state."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from compatlint.errors import UsageError
from compatlint.input_specs import key_for, match_name
from compatlint.model import operators
from compatlint.model.graph import FUNCTION_BODY, Graph, Node, Value
from compatlint.model.types import Type, text

# The operators that update a state, with the position of the output for each position of an input.
_ATTENTION = {
    "Attention": {4: 1, 5: 2},
    "com.microsoft.Attention": {4: 1},
    "com.microsoft.GroupQueryAttention": {3: 1, 4: 2},
    "com.microsoft.MultiHeadAttention": {6: 1, 7: 2},
}
_UPDATES = _ATTENTION | {"GRU": {5: 1}, "LSTM": {5: 1, 6: 2}, "RNN": {5: 1}, "TensorScatter": {0: 0}}
_COPIES = operators.COPYING | {"Cast"}
_MAX_TRACED = 300  # values, from each input


class StatePair(NamedTuple):
    """An input, and the output that feeds it.

    `axis` is the one along which a cache grows; None for a state of a fixed size. With `is_guess`, only the shapes
    suggest the pair.
    """

    input: Value
    output: Value
    axis: int | None = None
    is_guess: bool = False


class CacheSwitch(NamedTuple):
    """A boolean input that chooses between a first step and one that reads the cache, as in a merged decoder."""

    input: Value
    node: Node
    reads_cache_if: bool

    def branch(self, *, has_past: bool) -> Graph:
        """Returns the branch that a caller takes with an empty cache, or with one that holds something."""
        return self.node.bodies["then_branch" if has_past == self.reads_cache_if else "else_branch"]


class _Copy(NamedTuple):
    """A value that holds an input's elements, perhaps after `update` has appended to them or replaced them."""

    value: Value
    update: Node | None


def find_state(graph: Graph, given: Mapping[str, str]) -> list[StatePair]:
    """Returns the model's state. `given` has the user's pairs, in which an empty output means that there is none.

    Raises UsageError for a pair that the model cannot have.
    """
    keys = {value: key_for(given, text(value.name)) for value in graph.inputs}
    pairs = [_named(graph, value, key, given[key]) for value, key in keys.items() if key is not None and given[key]]
    if len(graph.inputs) < 2 or len(graph.outputs) < 2:
        return pairs
    for find in (_updated, _alike):
        for value, key in keys.items():
            free = [output for output in graph.outputs if all(output is not pair.output for pair in pairs)]
            if key is None and all(value is not pair.input for pair in pairs) and (pair := find(value, free, graph)):
                pairs.append(pair)
    return pairs


def find_switch(graph: Graph, state: Sequence[StatePair]) -> CacheSwitch | None:
    """Returns the input that decides an If of which only one branch reads the cache."""
    caches = {pair.input for pair in state if pair.axis is not None}
    for node in graph.nodes if caches else ():
        if node.op == "If" and set(node.bodies) == {"then_branch", "else_branch"}:
            flag = node.input(0)
            while flag and flag.producer and flag.producer.op in _COPIES:
                flag = flag.producer.input(0)
            reading = [
                name for name, body in node.bodies.items() if any(caches.intersection(n.reads) for n in body.nodes)
            ]
            if flag in graph.inputs and flag and len(reading) == 1:
                return CacheSwitch(flag, node, reading == ["then_branch"])
    return None


def _named(graph: Graph, value: Value, pattern: str, template: str) -> StatePair:
    parts = iter(match_name(pattern, text(value.name)) or ())
    name = re.sub(r"\*", lambda _: next(parts), template)
    output = next((each for each in graph.outputs if each.name == name), None)
    if output is None:
        raise UsageError(f"the state {value.name!r} is to come from {name!r}, and the model has no such output")
    if not _can_feed(output.declared, value.declared):
        raise UsageError(
            f"the state {value.name!r} is {value.declared}, so {name!r} ({output.declared}) cannot feed it"
        )
    if found := _updated(value, [output], graph):
        return found
    shapes = zip(value.declared.shape or (), output.declared.shape or (), strict=False)
    renamed = [k for k, (old, new) in enumerate(shapes) if k and isinstance(old, str) and old != new]
    is_appended = any(copy.update and copy.update.op == "Concat" for copy in _copies(value))
    return StatePair(value, output, renamed[-1] if renamed and is_appended else None)


def _updated(value: Value, outputs: list[Value], graph: Graph) -> StatePair | None:
    """Finds the output that is the input after a Concat, an attention operator or a recurrent layer."""
    copies = list(_copies(value))
    dynamic = [k for k, dim in enumerate(value.declared.shape or ()) if not isinstance(dim, int)]
    for output, update in copies:
        if not update or output not in outputs or not _can_feed(output.declared, value.declared):
            continue
        if update.op not in ("Concat", *_ATTENTION):
            return StatePair(value, output)
        rank = len(value.declared.shape or ())
        axis = update.attribute("axis", -2) % rank if rank and value in update.inputs else max(dynamic, default=None)
        if axis not in dynamic or (not axis and value not in update.inputs):
            # A streaming model appends to a buffer and keeps its end.
            is_buffer = value.declared.shape == output.declared.shape and value is not graph.inputs[0]
            return StatePair(value, output) if is_buffer else None
        readers = {reader.op for copy in copies if copy.update for reader in copy.value.readers}
        if update.op != "Concat" or readers & {"MatMul", "Einsum", "Mul", *_ATTENTION}:
            is_appended = update.op != "Concat" or any(copy == (update.input(0), None) for copy in copies)
            return StatePair(value, output, axis) if is_appended and rank > 2 else None
    return None


def _alike(value: Value, outputs: list[Value], graph: Graph) -> StatePair | None:
    """Finds the first output of the input's type and shape that depends on it. Data comes first, and is left out."""
    shape = value.declared.shape or ()
    if value is graph.inputs[0] or len(shape) < 2 or not all(isinstance(dim, int) for dim in shape[2:] or shape[1:]):
        return None
    alike = [
        output
        for output in outputs
        if output is not graph.outputs[0] and output.declared.shape and _can_feed(output.declared, value.declared)
    ]
    reached = _downstream(value) if alike else set()
    output = next((output for output in alike if output in reached), None)
    producers = (each.producer for each in reached if each.producer)
    has_layers = any(node.op in operators.LAYERS or node.op == "If" for node in producers)
    is_state = has_layers and graph.outputs[0] in reached
    return StatePair(value, output, is_guess=True) if output and is_state else None


def _can_feed(output: Type, state: Type) -> bool:
    if output.kind != "tensor" or state.kind != "tensor" or output.dtype not in (0, state.dtype):
        return False
    if output.shape is None or state.shape is None:
        return True
    pairs = zip(output.shape, state.shape, strict=False)
    return len(output.shape) == len(state.shape) and not any(
        isinstance(a, int) and isinstance(b, int) and a != b for a, b in pairs
    )


def _copies(value: Value) -> Iterator[_Copy]:
    """Yields the values that hold the input's elements or their update, nearest first."""
    pending, seen = deque([_Copy(value, None)]), {value}
    while pending and len(seen) < _MAX_TRACED:
        yield (copy := pending.popleft())
        for following in _next_copies(copy):
            if following.value not in seen:
                seen.add(following.value)
                pending.append(following)


def _next_copies(copy: _Copy) -> Iterator[_Copy]:
    value, update = copy
    graph = value.producer.graph if value.producer else None
    if graph and graph.owner and (graph.owner.op == "If" or FUNCTION_BODY in graph.owner.bodies):
        pairs = zip(graph.outputs, graph.owner.outputs, strict=False)
        yield from (_Copy(outer, update) for inner, outer in pairs if inner is value and outer)
    for node in value.readers:
        for k in (k for k, each in enumerate(node.inputs) if each is value):
            if FUNCTION_BODY in node.bodies:
                yield from (_Copy(inner, update) for inner in node.bodies[FUNCTION_BODY].inputs[k : k + 1])
            elif (index := _UPDATES.get(node.op, {}).get(k)) is not None:
                yield from (_Copy(output, node) for output in node.outputs[index : index + 1] if output)
            elif node.op == "Concat":
                yield from (_Copy(output, update or node) for output in node.writes)
            elif node.op in _COPIES and k == 0:
                yield from (_Copy(output, update) for output in node.writes)


def _downstream(value: Value) -> set[Value]:
    found, pending = {value}, [value]
    while pending:
        readers = (node for node in pending.pop().readers if node.op not in operators.READS_ONLY_SHAPE)
        fresh = {output for node in readers for output in node.writes} - found
        found |= fresh
        pending += fresh
    return found
