"""Decides whether a sample is a valid input, from the values that the reference computes on the way.

`docs/fixes.md` gives the definition. On an invalid input correct runtimes may differ, so it confirms nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
import onnx

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.numerics.profile import NumericProfile

_NEEDS_FINITE = operators.LAYERS | operators.NORMALIZATIONS | {"DynamicQuantizeLinear"}
_WORDS = {
    "finite": "gets an infinity or NaN",
    "ordered": "gets a NaN",
    "in range": "gets a float out of its range",
    "unchecked": "gets a value that ONNX Runtime did not return",
}


class Summary(NamedTuple):
    """A tensor reduced to three numbers. `total`, the sum of its magnitudes, is NaN or infinite if an element is."""

    total: float
    low: float = 0
    high: float = 0

    @classmethod
    def of(cls, array: np.ndarray) -> Summary:
        """Summarises an array that is at hand."""
        wide = array.astype(np.float64)
        return cls(float(np.abs(wide).sum()), float(wide.min(initial=0)), float(wide.max(initial=0)))


@dataclass(frozen=True)
class Requirement:
    """What `node` needs of its input `value` for its result to be defined. `unchecked` marks one that was not seen."""

    node: Node
    value: Value
    kind: Literal["finite", "ordered", "in range", "unchecked"]

    def is_broken_by(self, summary: Summary) -> bool:
        """Returns whether a tensor with this summary leaves the node's result undefined."""
        if self.kind == "ordered":
            return math.isnan(summary.total)
        if self.kind == "finite" or not math.isfinite(summary.total):
            return not math.isfinite(summary.total)
        limits = np.iinfo(onnx.helper.tensor_dtype_to_np_dtype(self.node.attribute("to")))
        return summary.low <= limits.min - 1 or summary.high >= limits.max + 1

    def __str__(self) -> str:
        return f"{self.node.op} node {self.node.name or self.node.path!r} {_WORDS[self.kind]}"


def requirements(profile: NumericProfile, not_finite: Iterable[Value] = ()) -> list[Requirement]:
    """Lists what has to be checked on each sample. `not_finite` are the inputs that hold an infinity or NaN.

    Only values downstream of an operator that can leave the finite numbers are listed, so most models have none.
    """
    model, at_risk, found = profile.shapes.model, set(not_finite), list[Requirement]()
    static = model.constness[0]
    for node in model.graph.nodes:
        if static.issuperset(node.writes):
            continue
        floats = [value for value in node.reads if profile.is_float(value)]
        at_risk.update(value for value in floats if value in static and _holds_non_finite(value, profile))
        risky = [value for value in floats if value in at_risk]
        found += _required_by(node, floats, risky)
        if risky or (floats and _can_leave_finite_numbers(node, profile)):
            at_risk.update(node.writes)
    return found


def unmet(required: Iterable[Requirement], seen: Mapping[Value, Summary]) -> list[Requirement]:
    """Returns the requirements that a sample is not shown to meet. Those whose value was not seen are `unchecked`."""
    return [
        each if each.value in seen else replace(each, kind="unchecked")
        for each in required
        if each.value not in seen or each.is_broken_by(seen[each.value])
    ]


def _required_by(node: Node, floats: list[Value], risky: list[Value]) -> Iterator[Requirement]:
    if node.op == "Cast" and floats and _is_integer(node.attribute("to")):
        yield Requirement(node, floats[0], "in range")
    elif node.op in _NEEDS_FINITE:
        data = node.inputs[:3] if node.op == "Attention" else node.inputs  # its mask may hold -inf
        yield from (Requirement(node, value, "finite") for value in risky if value in data)
    elif node.op == "GridSample":
        yield from (Requirement(node, value, "finite") for value in risky if value is node.input(1))
    elif node.op in operators.ORDERS_VALUES:
        yield from (Requirement(node, value, "ordered") for value in risky)


def _is_integer(code: int) -> bool:
    return code in onnx.helper.get_all_tensor_dtypes() and onnx.helper.tensor_dtype_to_np_dtype(code).kind in "iu"


def _holds_non_finite(value: Value, profile: NumericProfile) -> bool:
    array = profile.shapes.value(value)
    return array is not None and not np.isfinite(array).all()


def _can_leave_finite_numbers(node: Node, profile: NumericProfile) -> bool:
    operand = profile.shapes.value(node.input(1))
    if node.op == "Div" and operand is not None:
        return not operand.all()
    if node.op == "Pow" and operand is not None:
        return bool(((operand < 0) | (operand % 1 != 0)).any())
    return node.op in operators.LEAVES_FINITE_NUMBERS or bool(node.bodies)


def values_after(nodes: Iterable[Node]) -> frozenset[Value]:
    """Returns the values whose contents depend on these nodes."""
    found: set[Value] = set()
    pending = list(nodes)
    while pending:
        fresh = [value for value in pending.pop().writes if value not in found]
        found.update(fresh)
        readers = (reader for value in fresh for reader in value.readers)
        pending += [reader for reader in readers if reader.op not in operators.READS_ONLY_SHAPE]
    return frozenset(found)


def has_overflowed(nodes: Iterable[Node], summaries: Mapping[Value, Summary]) -> bool:
    """Returns whether one of the nodes turned finite inputs into an infinity, other than at a pole such as log(0)."""

    def is_finite(values: list[Value]) -> bool:
        return all(math.isfinite(summaries[value].total) for value in values if value in summaries)

    return any(
        is_finite(node.reads) and any(math.isinf(summaries[value].total) for value in node.writes if value in summaries)
        for node in nodes
        if node.op not in operators.HAS_POLE and node.op not in ("Constant", "ConstantOfShape")
    )
