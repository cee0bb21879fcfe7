"""A model's shapes at the sizes that were chosen, and what is proved of them at every size."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property

from compatlint.input_specs import SizeRange, describe_sizes
from compatlint.model.graph import Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.algebra import Size, quotient
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.symbolic import SymbolicShapes
from compatlint.model.state import CacheSwitch, StatePair
from compatlint.model.types import symbol

Axis = tuple[str, int]
Tie = str | Axis
Terms = Sequence[tuple[Tie | int, ...]]  # a sum of products
Relations = Mapping[Tie, Terms]
describe = describe_sizes


@dataclass(eq=False)
class SizePlan:
    """The input sizes at which a model is checked, and what is proved of its shapes at every size.

    `tried` holds the shapes for each chosen size; it is empty if no size fits. The first is small and round, or the low
    end of each range. The high end of the ranges follows, and then a size that is odd and not square, as far as the
    graph allows, and last the empty inputs. Every choice satisfies `relations`, the sizes that follow from others.

    Whether a size or a value is fixed, and whether two sizes are equal, is never concluded from those samples. It is
    proved symbolically, and a dimension that is not proved to be fixed counts as dynamic.
    """

    model: Model
    dynamic_input_axes: list[Axis]
    given: dict[Axis, SizeRange]
    tried: list[Shapes] = field(default_factory=list)
    _: KW_ONLY
    ranks: dict[str, int] = field(default_factory=dict)
    state: list[StatePair] = field(default_factory=list)
    switch: CacheSwitch | None = None
    relations: Relations = field(default_factory=dict)
    not_channels: set[Axis] = field(default_factory=set)
    accepted: list[Shapes] = field(default_factory=list)  # what the reference ran, once it has refused one of `tried`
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
            taken = self.switch and self.switch.branch(has_past=any(sizes[name][k] for name, k in self.cache_axes))
            self._inferred[key] = Shapes(self.model, sizes, stops_at_error=bool(self.dynamic_input_axes), taken=taken)
        return self._inferred[key]

    def try_first_fit(self, candidates: Iterable[dict[str, list[int]]]) -> bool:
        """Adds to `tried` the first of the candidates that is new and that the model takes."""
        for shapes in map(self.at, candidates):
            if shapes not in self.tried and not (shapes.error and self.dynamic_input_axes):
                self.tried.append(shapes)
                return True
        return False

    def extreme(self, end: Callable[[Iterable[int]], int]) -> dict[str, list[int]]:
        """Returns the `min` or the `max` of each axis over the sizes tried. The model may not take them together."""
        return {
            name: [end(sizes) for sizes in zip(*(shapes.sizes[name] for shapes in self.tried), strict=True)]
            for name in self.first.sizes
        }

    @property
    def largest(self) -> dict[str, list[int]]:
        """The high end of a range of sizes that can be built for.

        A full cache may leave no room for the longest prompt. The end is then the size tried with the longest cache.
        """
        sizes = self.extreme(max)
        if self.tried and self.cache_axes and self.at(sizes).error:
            name, k = self.cache_axes[0]
            return max(self.tried, key=lambda shapes: shapes.sizes[name][k]).sizes
        return sizes

    def tie(self, axis: Axis) -> Tie:
        """Returns a key that is equal for input axes that must have the same size."""
        shape = self.model.graph.values[axis[0]].declared.shape
        return (symbol(shape[axis[1]]) if shape else None) or axis

    @cached_property
    def ties(self) -> list[Tie]:
        """The distinct dynamic dimensions of the inputs."""
        return list(dict.fromkeys(map(self.tie, self.dynamic_input_axes)))

    @property
    def cache_axes(self) -> list[Axis]:
        """The input axes that grow from one step to the next."""
        return [(pair.input.name, pair.axis) for pair in self.state if pair.axis is not None]

    @property
    def state_batch_axes(self) -> list[Axis]:
        """The batch of each recurrent state that is laid out as an LSTM's is: [layers, batch, width]."""
        shapes = {pair.input.name: pair.input.declared.shape or () for pair in self.state if pair.axis is None}
        layout = [True, False, True]
        return [(name, 1) for name, shape in shapes.items() if [isinstance(dim, int) for dim in shape] == layout]

    @property
    def empty_axes(self) -> list[Axis]:
        """The input axes that may be 0: where the user says so, and a cache's unless the user says otherwise."""
        caches = {self.tie(axis) for axis in self.cache_axes}
        return [
            axis
            for axis in self.dynamic_input_axes
            if (self.given[axis].low == 0 if axis in self.given else self.tie(axis) in caches)
        ]

    def is_batch(self, axis: Axis) -> bool:
        """Whether a dynamic axis is the first of an input with several axes or a state's batch, or is tied to one."""
        firsts = [(name, k) for name, k in self.dynamic_input_axes if k == 0 and len(self.first.sizes[name]) > 1]
        return self.tie(axis) in map(self.tie, firsts + self.state_batch_axes)

    def is_channel(self, axis: Axis) -> bool:
        """Whether an input axis appears to hold channels."""
        return axis not in self.not_channels and is_channel_axis(self.model.graph.values[axis[0]], axis[1])

    def moved(self, chosen: Mapping[Tie, int]) -> dict[str, list[int]]:
        """Returns the first input sizes, with those in `chosen` replaced, and those that follow from them."""
        return self.related(
            {
                name: [chosen.get(self.tie((name, k)), size) for k, size in enumerate(shape)]
                for name, shape in self.first.sizes.items()
            }
        )

    def related(self, sizes: dict[str, list[int]]) -> dict[str, list[int]]:
        """Returns the sizes with each relation applied, as far as the user's ranges allow."""
        if not self.relations:
            return sizes
        by_tie = {self.tie((name, k)): sizes[name][k] for name, k in self.dynamic_input_axes}
        given = {self.tie(axis): size for axis, size in self.given.items()}
        for tie, terms in [*self.relations.items()] * 2:  # a derived relation may use a stated one, and the reverse
            size = max(self.evaluate(terms, by_tie), 0)
            by_tie[tie] = min(max(size, given[tie].low), given[tie].high) if tie in given else size
        related = {name: list(shape) for name, shape in sizes.items()}
        for name, k in self.dynamic_input_axes:
            if (tie := self.tie((name, k))) in self.relations:
                related[name][k] = by_tie[tie]
        return related

    @staticmethod
    def evaluate(terms: Terms, sizes: Mapping[Tie, int]) -> int:
        """Returns the value of a relation at these sizes, or the largest that ONNX can hold."""
        total = sum(math.prod(each if isinstance(each, int) else sizes[each] for each in term) for term in terms)
        return min(total, 2**63 - 1)

    @property
    def symbolic(self) -> SymbolicShapes:
        """The shapes as formulas, which hold at every size. A cache may be empty whatever sizes are being tried."""
        return self._proved

    @cached_property
    def _proved(self) -> SymbolicShapes:
        bare = (name for name in self.ranks if self.model.graph.values[name].declared.shape is None)
        empty = {self.tie(axis) for axis in (*self.cache_axes, *self.empty_axes)}
        return SymbolicShapes(self.model, {name: [None] * self.ranks[name] for name in bare}, empty)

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


def element_count(shapes: Shapes) -> int:
    """Returns the total number of elements in the model's inputs."""
    return sum(math.prod(shape) for shape in shapes.sizes.values())
