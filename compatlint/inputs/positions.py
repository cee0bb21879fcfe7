"""Makes a decoder's attention mask and positions agree with the length of its cache."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from compatlint.inputs.generate import numpy_dtype
from compatlint.inputs.operands import index_limit
from compatlint.model.graph import Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import Axis, SizePlan
from compatlint.model.state import CacheSwitch

_MAX_TOKEN_TYPES = 16  # a table with no more rows than this is not one of positions


@dataclass(frozen=True)
class TokenLayout:
    """A decoder's masks, which cover the cache and the new tokens, the new tokens' positions, and its switch."""

    cache: Axis | None = None
    masks: list[Value] = field(default_factory=list)
    positions: list[Value] = field(default_factory=list)
    switch: CacheSwitch | None = None

    @classmethod
    def of(cls, plan: SizePlan) -> TokenLayout:
        """Recognises the inputs by their sizes and their use. A model without a cache has none."""
        if not plan.cache_axes or not plan.tried:
            return cls()
        shapes, (name, axis) = plan.first, plan.cache_axes[0]
        state = {pair.input for pair in plan.state}
        kinds = {v: dtype.kind for v in plan.model.graph.inputs if (dtype := numpy_dtype(v.declared)) is not None}
        short = [value for value in kinds if value not in state and len(shapes.sizes[value.name]) <= 2]

        def lengths(value: Value) -> list[int]:
            return [(each.sizes[value.name] or [1])[-1] for each in plan.tried]

        integers = [value for value in short if kinds[value] in "iu"]
        limits = {value: index_limit(value, shapes) for value in integers}
        tokens = next((value for value in integers if limits[value]), None)
        sums = {tie for tie, terms in plan.relations.items() if len(terms) > 1}
        masks = [
            value
            for value in short
            if (rank := len(shapes.sizes[value.name]))
            and (sums & {plan.tie((value.name, rank - 1)), plan.tie((name, axis))})
            and all(length > each.sizes[name][axis] for length, each in zip(lengths(value), plan.tried, strict=True))
        ]

        def is_position(value: Value) -> bool:
            if "position" in str(value.name).lower():
                return True
            if tokens is None or value is tokens or lengths(value) != lengths(tokens):
                return False
            return (limit := limits[value]) is None or _MAX_TOKEN_TYPES < limit != limits[tokens]

        positions = [value for value in integers if value not in masks and is_position(value)]
        return cls((name, axis), masks, positions, plan.switch)

    def fill(self, shapes: Shapes, padding: int | None = None) -> dict[Value, np.ndarray]:
        """Returns the masks and positions at these sizes, with `padding` tokens on the left of the batch's last row.

        By default the padding is a quarter of the cache, so that no new token is masked.
        """
        if not self.cache:
            return {}
        past = shapes.sizes[self.cache[0]][self.cache[1]]
        padding = (past // 4 if padding is None else padding) if self.masks else 0
        arrays = {}
        if self.switch:
            flag, is_set = self.switch.input, bool(past) == self.switch.reads_cache_if
            arrays[flag] = np.full(shapes.sizes[flag.name], is_set, numpy_dtype(flag.declared))
        for value in self.masks:
            mask = np.ones(shapes.sizes[value.name], numpy_dtype(value.declared))
            np.atleast_2d(mask)[-1:, :padding] = 0
            arrays[value] = mask
        for value in self.positions:
            sizes = shapes.sizes[value.name]
            positions = np.zeros(sizes, np.int64) + (past + np.arange(sizes[-1]) if sizes else past)
            if len(sizes) == 2:  # one row for each sequence; a vector holds places in the cache, padding included
                positions[-1:] -= padding
            last = (index_limit(value, shapes) or 2**31) - 1
            arrays[value] = np.asarray(np.clip(positions, 0, last), numpy_dtype(value.declared))
        return arrays
