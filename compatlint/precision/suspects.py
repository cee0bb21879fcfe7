"""Finds the values that overflow or underflow in FP16. The simulation decides whether that harms the outputs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np
from onnx import TensorProto

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.precision.half import OVERFLOWS_AT, VANISHES_AT, Layers

_GUARDS = {"Add", "Max", "Clip"}
_FAILS_AT_ZERO = operators.HAS_POLE - {"Atanh", "LogSoftmax"}  # their poles lie elsewhere
_BEFORE_A_GUARD = operators.REDUCTIONS | {"Pow", "Sqrt", "Cast"}
_AFTER_A_GUARD = operators.DATA_MOVEMENT | {"Sqrt", "Cast"}
_LONGEST_GUARD = 6


@dataclass(frozen=True, eq=False)
class Suspect:
    """A value of magnitude `size` that FP16 cannot hold at `node`. Keeping all of `layers` in FP32 preserves it."""

    kind: Literal["constant", "input", "overflow", "epsilon"]
    node: Node
    size: float
    layers: frozenset[Node]


def stored(value: Value, layers: Layers) -> np.ndarray | None:
    """Returns a value's contents if they are known statically. For a ConstantOfShape, returns its fill value."""
    tensor, source = value.tensor, value.producer
    if source and source.op in ("Constant", "ConstantOfShape"):
        tensor = source.attribute("value")
    if isinstance(tensor, TensorProto):
        return layers.model.weights.read(tensor)
    return layers.shapes.value(value) if value in layers.static else None


def find_in_constants(layers: Layers) -> list[Suspect]:
    """Finds oversized constants and vanishing epsilons without running the model, in subgraphs too."""

    @cache
    def peak(value: Value) -> float:
        if (array := stored(value, layers)) is not None:
            return float(np.abs(array).max(where=np.isfinite(array), initial=0))
        source = value.producer
        is_copy = source and (source.op in operators.DATA_MOVEMENT or source.op == "Cast")
        return max(map(peak, layers.operands(source)), default=0) if source and is_copy else 0

    found = []
    for node in layers.all:
        constants = (value for value in layers.operands(node) if value in layers.static)
        if node.op not in operators.ORDERING and (size := max(map(peak, constants), default=0)) >= OVERFLOWS_AT:
            found.append(Suspect("constant", node, size, frozenset([node])))
        if epsilon := _vanishing_epsilon(node, layers):
            found.append(epsilon)
    return found


def find_in_values(layers: Layers, peaks: Mapping[Value, float]) -> Iterator[Suspect]:
    """Finds the layers at which a value first overflows, given each value's peak magnitude in a run.

    Each suspect includes the following layers that carry the value until it is back in range.
    """

    def too_large(values: list[Value]) -> list[Value]:
        return [value for value in values if OVERFLOWS_AT <= peaks.get(value, 0) < math.inf]

    once = set(layers.once)
    for node in layers.once:
        read, written = too_large(layers.operands(node)), too_large(layers.results(node))
        is_inherited = any(value.producer in once for value in read + too_large(node.captures))
        read = [] if node.op in operators.ORDERING else read
        if is_inherited or not (read or written):
            continue
        holders, pending = {node}, list(written)
        while pending:
            for reader in once.intersection(pending.pop().readers) - holders:
                holders.add(reader)
                pending += too_large(reader.writes)
        size = max(peaks[value] for value in read or written)
        if not read:
            yield Suspect("overflow", node, size, frozenset(holders))
        else:
            yield Suspect("constant" if layers.static.issuperset(read) else "input", node, size, frozenset(holders))


def merged(suspects: Iterable[Suspect]) -> list[Suspect]:
    """Merges suspects at the same node, keeping the first one's kind and the union of their layers.

    An oversized constant is listed first as the cause; the overflow that follows supplies the affected layers.
    """
    at: dict[Node, Suspect] = {}
    for suspect in suspects:
        first = at.get(suspect.node, suspect)
        at[suspect.node] = replace(first, layers=first.layers | suspect.layers)
    return list(at.values())


def _vanishing_epsilon(node: Node, layers: Layers) -> Suspect | None:
    """Returns a suspect if the node guards a division, a root or a logarithm with an epsilon that is zero in FP16."""
    if node.op not in _GUARDS:
        return None
    constants = (stored(v, layers) for v in layers.operands(node)[:2] if v in layers.static)
    sizes = [array.item() for array in constants if array is not None and array.size == 1]
    size = next((size for size in (*sizes, node.attribute("min", 0)) if 0 < size <= VANISHES_AT), None)
    if size is None or not (guarded := _guarded(node, _LONGEST_GUARD)):
        return None
    # The value that the epsilon is added to may underflow as well, so the layers that compute it need FP32 too.
    before = [node]
    for later in before:
        sources = (value.producer for value in later.reads if value not in layers.static)
        before += [s for s in sources if s and s not in before and (s.op in _BEFORE_A_GUARD or is_square(s))]
    return Suspect("epsilon", node, size, frozenset(before + guarded))


def is_square(node: Node) -> bool:
    """Returns whether a node multiplies a value by itself."""
    return node.op == "Mul" and node.inputs[0] is node.inputs[1]


def _guarded(node: Node, reach: int) -> list[Node]:
    """Returns the nodes on the paths from this one to the operators that need its result to be non-zero."""
    found = []
    for value in node.writes if reach else ():
        for reader in value.readers:
            if reader.op in _FAILS_AT_ZERO and reader.input(1 if reader.op == "Div" else 0) is value:
                # The inverse of a tiny value overflows, so the layer that reads it needs FP32 too.
                found += [reader, *(reader.writes[0].readers if reader.op in ("Reciprocal", "Pow") else ())]
            elif reader.op in _AFTER_A_GUARD and (further := _guarded(reader, reach - 1)):
                found += [reader, *further]
    return found
