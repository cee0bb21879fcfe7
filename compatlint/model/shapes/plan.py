"""A model's shapes at the sizes that were chosen, and what is proved of them at every size."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from compatlint.input_specs import SizeRange
from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.algebra import Size, quotient
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.symbolic import SymbolicShapes
from compatlint.model.types import symbol

Axis = tuple[str, int]
Tie = str | Axis


@dataclass(eq=False)
class SizePlan:
    """The input sizes at which a model is checked, and what is proved of its shapes at every size.

    `tried` holds the shapes for each chosen size; it is empty if no size fits. The first is small and round, or the low
    end of each range. The high end of the ranges follows, and then a size that is odd and not square, as far as the
    graph allows.

    Whether a size or a value is fixed, and whether two sizes are equal, is never concluded from those samples. It is
    proved symbolically, and a dimension that is not proved to be fixed counts as dynamic.
    """

    model: Model
    dynamic_input_axes: list[Axis]
    given: dict[Axis, SizeRange]
    tried: list[Shapes] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _inferred: dict[str, Shapes] = field(default_factory=dict)

    @cached_property
    def declared(self) -> Shapes:
        """The shapes that follow from the declared inputs, and so hold at every size."""
        return self.tried[0] if self.tried and not self.dynamic_input_axes and not self.given else Shapes(self.model)

    @property
    def first(self) -> Shapes:
        """The shapes at the first chosen sizes, or the declared ones if no size fits."""
        return self.tried[0] if self.tried else self.declared

    @cached_property
    def ranks_agree(self) -> bool:
        """Whether each value has one type and one rank at all the sizes tried."""
        kinds = [[(t.dtype, None if t.shape is None else len(t.shape)) for t in s.types.values()] for s in self.tried]
        return all(other == kinds[0] for other in kinds[1:])

    def at(self, sizes: dict[str, list[int]]) -> Shapes:
        """Returns the shapes at any input sizes. With dynamic dimensions, inference stops at the first `error`."""
        if (key := repr(sizes)) not in self._inferred:
            self._inferred[key] = Shapes(self.model, sizes, stops_at_error=bool(self.dynamic_input_axes))
        return self._inferred[key]

    def try_first_fit(self, candidates: Iterable[dict[str, list[int]]]) -> bool:
        """Adds to `tried` the first of the candidates that is new and that the model takes."""
        for shapes in map(self.at, candidates):
            if shapes not in self.tried and not (shapes.error and self.dynamic_input_axes):
                self.tried.append(shapes)
                return True
        return False

    def tie(self, axis: Axis) -> Tie:
        """Returns a key that is equal for input axes that must have the same size."""
        shape = self.model.graph.values[axis[0]].declared.shape
        return (symbol(shape[axis[1]]) if shape else None) or axis

    def is_batch(self, axis: Axis) -> bool:
        """Whether a dynamic axis is the first of an input with several axes, or is tied to one."""
        firsts = [(name, k) for name, k in self.dynamic_input_axes if k == 0 and len(self.first.sizes[name]) > 1]
        return self.tie(axis) in map(self.tie, firsts)

    def is_channel(self, axis: Axis) -> bool:
        """Whether an input axis appears to hold channels."""
        return is_channel_axis(self.model.graph.values[axis[0]], axis[1])

    def moved(self, chosen: Mapping[Tie, int]) -> dict[str, list[int]]:
        """Returns the first input sizes, with those in `chosen` replaced."""
        return {
            name: [chosen.get(self.tie((name, k)), size) for k, size in enumerate(shape)]
            for name, shape in self.first.sizes.items()
        }

    @cached_property
    def _proved(self) -> SymbolicShapes:
        bare = (value.name for value in self.model.graph.inputs if value.declared.shape is None)
        sizes = self.first.sizes
        return SymbolicShapes(self.model, {name: [None] * len(sizes[name]) for name in bare if name in sizes})

    def _size(self, value: Value, axis: int) -> Size | None:
        dims = self._proved.dims(value)
        return None if dims is None else dims[axis]

    def same_size(self, a: Value, i: int, b: Value, j: int) -> bool:
        """Whether axis `i` of `a` provably has the size of axis `j` of `b`, whatever the input sizes."""
        size = self._size(a, i)
        return size is not None and size == self._size(b, j)

    def ratio(self, a: Value, i: int, b: Value, j: int) -> Fraction | None:
        """The size of axis `j` of `b` over that of axis `i` of `a`, if that is provably always the same."""
        before, after = self._size(a, i), self._size(b, j)
        ratio = None if before is None or after is None else quotient(after, before)
        return Fraction(ratio) if isinstance(ratio, int | Fraction) else None

    def dynamic_axes(self, value: Value) -> list[int] | None:
        """Returns the axes whose size is not proved to be the same for every input; None if the rank is unknown."""
        shape = self.first.type(value).shape
        if shape is None:
            return None
        proved = self._proved.type(value).shape
        if proved is None or len(proved) != len(shape):
            return list(range(len(shape)))
        return [k for k, dim in enumerate(shape) if not isinstance(dim, int) or proved[k] != dim]

    def depends_on_sizes(self, value: Value) -> bool:
        """Whether a value's contents may vary. False only if they are proved equal for every input, of any size."""
        return not self._proved.is_fixed(value)


def is_channel_axis(value: Value, axis: int) -> bool:
    """Guesses whether an input's axis holds channels, from its name or its place in an NCHW image."""
    shape = value.declared.shape or ()
    name = str(shape[axis]).lower() if shape else ""
    return "channel" in name or (
        len(shape) == 4 and axis == 1 and all(not isinstance(d, int) or d > 4 for d in shape[2:])
    )


def describe(sizes: Mapping[str, list[int]]) -> str:
    """Formats input sizes for a message, as in `x:1x3x8x8, y:1x4`."""
    return ", ".join(f"{name}:{'x'.join(map(str, shape)) or 'scalar'}" for name, shape in sizes.items())


def element_count(shapes: Shapes) -> int:
    """Returns the total number of elements in the model's inputs."""
    return sum(math.prod(shape) for shape in shapes.sizes.values())
