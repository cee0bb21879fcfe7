"""Faults that need particular values: what a rule's trigger is, and whether the graph rules it out."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

import numpy as np

from compatlint.input_specs import ValueRange, setting_for
from compatlint.model import operators
from compatlint.model.bounds import Bounds, BoundsAnalysis, bounds_of
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.schema import Trigger

Reach = Literal["never", "maybe", "always"]


def describe(trigger: Trigger) -> str:
    """Returns a noun phrase for the values that set the fault off."""
    limit = f"{trigger.limit:,.0f}" if trigger.limit.is_integer() else f"{trigger.limit:g}"
    return {
        "above": f"values above {limit}",
        "below": f"values below {limit}" if trigger.limit else "negative values",
        "beyond": f"values beyond ±{limit}",
        "zero": "an exact zero",
        "offset": f"values whose mean is over {limit} times their spread",
        "ties": "equal values",
        "empty": "an empty tensor",
    }[trigger.values]


def is_in(trigger: Trigger, array: np.ndarray) -> bool:
    """Returns whether a tensor holds what the trigger names."""
    if trigger.values == "empty" or not array.size:
        return trigger.values == "empty" and not array.size
    if trigger.values == "zero":
        return not array.all()
    if trigger.values == "ties":
        return len(np.unique(array)) < array.size
    with np.errstate(all="ignore"):
        if trigger.values == "offset":
            rows = array.reshape(-1, array.shape[-1] if array.ndim else 1).astype(float)
            return bool((np.abs(rows.mean(1)) > trigger.limit * rows.std(1)).any())
        return _allows(trigger, bounds_of(array[array == array]))


def _allows(trigger: Trigger, bounds: Bounds) -> bool:
    match trigger.values:
        case "above":
            return bounds.high > trigger.limit
        case "below":
            return bounds.low < trigger.limit
        case "beyond":
            return bounds.peak > trigger.limit
        case "zero":
            return bounds.holds_zero
    return True


class _BoundsOfNumbers(BoundsAnalysis):
    """Bounds only the elements that are numbers. A NaN is no trigger, and would let anything pass a Clip."""

    def _derived(self, value: Value) -> Bounds:
        return super()._derived(value)._replace(nan=False)


class TriggerAnalysis:
    """Decides from value bounds and size formulas whether a node can meet a trigger.

    `ranges` holds the values that the user has declared for the model's inputs.
    """

    def __init__(self, plan: SizePlan, ranges: Mapping[str, ValueRange]) -> None:
        self._plan, self._ranges = plan, ranges

    def reach(self, trigger: Trigger, node: Node) -> Reach:
        """Returns `always` for a constant that holds the trigger, and `never` where no input can bring it."""
        if (value := node.input(trigger.input)) is None:
            return "never"
        if (array := self._constant(value)) is not None:
            return "always" if is_in(trigger, array) else "never"
        if trigger.values == "empty":
            return "maybe" if self._has_size_from_data(value) or self._is_empty_at_a_given_size(value) else "never"
        if value.is_constant:  # a large weight, which a plain check does not read
            return "never"
        return "maybe" if _allows(trigger, self._bounds.of(value)) else "never"

    def _constant(self, value: Value) -> np.ndarray | None:
        is_fixed = value.is_constant or (value in self._plan.first.data and not self._plan.depends_on_sizes(value))
        return self._plan.first.value(value) if is_fixed else None

    def _is_empty_at_a_given_size(self, value: Value) -> bool:
        allows_zero = any(size.low == 0 for size in self._plan.given.values())
        return allows_zero and any(0 in (shapes.type(value).shape or ()) for shapes in self._plan.tried)

    def _has_size_from_data(self, value: Value) -> bool:
        shape = self._plan.first.type(value).shape or ()
        return value in self._after_selection and any(not isinstance(dim, int) for dim in shape)

    @cached_property
    def _after_selection(self) -> set[Value]:
        """The values downstream of NonZero, NMS or the like, up to a Concat that appends rows of a known number."""
        found, padded = set[Value](), set[Value]()
        for node in self._plan.model.nodes:
            is_padded = node.op == "Concat" and any(all(self._plan.first.type(v).sizes or [0]) for v in node.reads)
            is_selected = not found.isdisjoint(node.reads)
            if node.op in operators.SIZED_BY_DATA or (is_selected and not is_padded):
                found.update(node.writes)
            elif is_selected or not padded.isdisjoint(node.reads):
                (found if node.op == "Slice" else padded).update(node.writes)  # a Slice can drop those rows again
        return found

    @cached_property
    def _bounds(self) -> BoundsAnalysis:
        analysis = _BoundsOfNumbers(self._plan, self._constant)
        for value in self._plan.model.graph.inputs:
            if declared := setting_for(self._ranges, value.name):
                analysis.known[value] = Bounds(*declared, nan=False)
        return analysis
