"""The sizes that a rewrite may rely on: those that also hold with an empty cache, and with a default overridden."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import fields
from functools import cached_property

import numpy as np

from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.shapes import algebra
from compatlint.model.shapes.plan import SizePlan
from compatlint.model.shapes.symbolic import SymbolicShapes
from compatlint.model.types import Dim, Type


class ProvedPlan(SizePlan):
    """A plan whose proofs hold for every input that docs/fixes.md calls valid."""

    _source: SizePlan

    @classmethod
    def of(cls, plan: SizePlan) -> ProvedPlan:
        """Returns a plan with the same sizes."""
        if isinstance(plan, ProvedPlan):
            return plan
        proved = cls(**{each.name: getattr(plan, each.name) for each in fields(plan) if each.init})
        proved._source = plan
        return proved

    def may_be_empty(self, value: Value, axis: int) -> bool:
        """Whether a valid input can leave the axis without elements, as far as can be proved."""
        size = self._size(value, axis)
        return size is None or not algebra.exceeds(size, 0)

    @cached_property
    def _proved(self) -> SymbolicShapes:
        graph, sizes = self.model.graph, self.first.sizes
        empty = {self.tie(axis) for axis in self.dynamic_input_axes if self._can_be_zero(*axis)}
        if not empty and not any(value.is_overridable for value in graph.values.values()):
            return self._source._proved
        bare = (value.name for value in graph.inputs if value.declared.shape is None)
        return _Shapes(self.model, {name: [None] * len(sizes[name]) for name in bare if name in sizes}, empty)

    def _can_be_zero(self, name: str, axis: int) -> bool:
        """Whether the user's range includes 0, or the model appends to the axis, as it does to a cache."""
        if (name, axis) in (*self.empty_axes, *self.cache_axes):
            return True
        value = self.model.graph.values[name]
        rank, copies = len(self.first.type(value).shape or ()), [value]
        for reader in (reader for copy in copies for reader in copy.readers):
            if reader.op == "Concat" and reader.attribute("axis") in (axis, axis - rank):
                return True
            if reader.op in ("Cast", "Identity"):
                copies += reader.writes
        return False


class _Shapes(SymbolicShapes):
    """Symbolic shapes that believe no default value, and in which some input axes may be empty."""

    def __init__(self, model: Model, inputs: Mapping[str, Sequence[Dim]], empty: Container[object]) -> None:
        self._listed = {info.name: info for info in model.proto.graph.input}
        super().__init__(model, inputs, empty)

    def value(self, value: Value | None) -> np.ndarray | None:
        return None if value and value.is_overridable else super().value(value)

    def is_fixed(self, value: Value) -> bool:
        return not value.is_overridable and super().is_fixed(value)

    def type(self, value: Value | None) -> Type:
        if value and value.is_overridable and value not in self.types:
            self.types[value] = self._input_type(
                Value(value.name, Type.of(self._listed[value.name].type).as_declared())
            )
        return super().type(value)
