"""Read-only questions about a model and about one of its nodes. A rewrite's preconditions see nothing else."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx

from compatlint.model import operators
from compatlint.model.bounds import Bounds, BoundsAnalysis
from compatlint.model.graph import Node, Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.plan import SizePlan
from compatlint.model.types import Type
from compatlint.repair.editor.proved_plan import ProvedPlan
from compatlint.repair.errors import NeedsSizesError, NotApplicableError, require

Compute = Callable[[Value], np.ndarray | None]  # runs the reference, for a constant too large for shape inference


def _computed_from_defaults(model: Model) -> set[Value]:
    """Returns the inputs that have a default value, and the values that would be static if those were constants."""
    found = {value for value in model.graph.values.values() if value.is_overridable}
    for node in model.nodes if found else ():
        if node.op not in operators.READS_ONLY_SHAPE and not found.isdisjoint(node.reads):
            found.update(model.constness[0].intersection(node.writes))
    return found


class ModelFacts:
    """Answers questions about a model: its shapes, its constants and the bounds of its values."""

    def __init__(self, plan: SizePlan, compute: Compute = lambda _: None) -> None:
        self.model, self.plan, self._compute = plan.model, ProvedPlan.of(plan), compute
        self.from_defaults = _computed_from_defaults(self.model)
        self.static, self.from_shapes = self.model.constness
        if self.from_defaults:
            self.static, self.from_shapes = self.static - self.from_defaults, self.from_shapes - self.from_defaults
        self.ranges = BoundsAnalysis(self.plan, self._for_bounds)
        self.valid_ranges = BoundsAnalysis(self.plan, self._for_bounds, trusts_layers=True)
        self._hashed_types: set[Type] = set()
        self._first_equal: dict[Value, Value] = {}

    def _for_bounds(self, value: Value) -> np.ndarray | None:
        return self.stored(value)

    def stored(self, value: Value) -> np.ndarray | None:
        """Returns the value's contents, if they can be had without running anything."""
        if value.is_overridable:
            return None
        if isinstance(value.tensor, onnx.TensorProto):
            return self.model.weights.read(value.tensor)
        if value.is_constant and value.producer and (tensor := value.producer.attribute("value")):
            return self.model.weights.read(tensor)
        return self.plan.first.value(value) if self.is_fixed(value) else None

    def contents(self, value: Value) -> np.ndarray | None:
        """Returns the value's contents, if they are the same for every input and every size."""
        if (known := self.stored(value)) is not None:
            return known
        if not self.is_fixed(value) or not value.producer or value.producer.graph.owner:
            return None
        return self._compute(value)

    def first_equal(self, weight: Value) -> Value:
        """Returns the first weight of the main graph that has the same type and contents, which may be this one."""
        if weight.declared not in self._hashed_types:
            self._hashed_types.add(weight.declared)
            firsts: dict[bytes, Value] = {}
            for value in self.model.graph.values.values():
                if value.tensor is not None and value.declared == weight.declared:
                    array = self.stored(value)
                    if array is not None and array.dtype.kind != "O":
                        self._first_equal[value] = firsts.setdefault(hashlib.sha256(array.tobytes()).digest(), value)
        return self._first_equal.get(weight, weight)

    def is_fixed(self, value: Value) -> bool:
        """Whether the value is the same for every input and every size."""
        if value in self.from_shapes:
            return not self.plan.depends_on_sizes(value)
        return value in self.static or (value.is_constant and not value.is_overridable)


class NodeFacts:
    """Answers questions about one node. A question without an answer declines the node, with NotApplicableError."""

    def __init__(self, facts: ModelFacts, node: Node) -> None:
        self.facts, self.node, self.opset = facts, node, facts.model.opset
        self.attribute = node.attribute
        self.assumptions: list[str] = []

    def input(self, index: int) -> Value:
        """Returns an input that the rewrite cannot do without."""
        if (value := self.node.input(index)) is None:
            raise NotApplicableError
        return value

    @property
    def x(self) -> Value:
        """The node's first input."""
        return self.input(0)

    @property
    def y(self) -> Value:
        """The node's first output."""
        return self.node.writes[0]

    @property
    def attributes(self) -> dict[str, Any]:
        """The attributes that the node gives, without the defaults."""
        return self.node.attributes

    def dtype(self, value: Value) -> np.dtype:
        """Returns the value's element type."""
        known = self.facts.plan.first.type(value)
        require(known.dtype)
        return np.dtype(onnx.helper.tensor_dtype_to_np_dtype(known.dtype))

    def dims(self, value: Value) -> list[int | None]:
        """Returns the value's shape, with None for each dynamic dimension."""
        shape, dynamic = self.facts.plan.first.type(value).shape, self.facts.plan.dynamic_axes(value)
        if shape is None or dynamic is None:
            raise NotApplicableError(f"the rank of {value.name!r} is not known")
        require(0 not in shape, "one of its tensors is empty")  # to Reshape, a size of 0 means something else
        return [None if k in dynamic else int(dim or 0) for k, dim in enumerate(shape)]

    def rank(self, value: Value) -> int:
        """Returns the value's number of axes."""
        return len(self.dims(value))

    def sizes(self, value: Value, start: int = 0, stop: int | None = None) -> list[int]:
        """Returns the sizes of a range of axes, which must be static."""
        dims = self.dims(value)[start:stop]
        if None in dims:
            raise NeedsSizesError
        return dims  # type: ignore[return-value]

    def size(self, value: Value, axis: int) -> int:
        """Returns the size of an axis, which must be static."""
        return self.sizes(value, axis, axis + 1 or None)[0]

    def same_shape(self, a: Value, b: Value) -> bool:
        """Whether two values have the same shape at every input size."""
        rank = self.rank(a)
        return rank == self.rank(b) and all(self.facts.plan.same_size(a, k, b, k) for k in range(rank))

    def require_same_size(self, a: Value, i: int, b: Value, j: int) -> None:
        """Declines the node unless axis `i` of `a` has the size of axis `j` of `b` at every input size."""
        if not self.facts.plan.same_size(a, i, b, j):
            require(None in (self.dims(a)[i], self.dims(b)[j]), f"{a.name!r} and {b.name!r} differ in size")
            raise NeedsSizesError

    def require_known_broadcast(self, value: Value, stop: int | None = None) -> None:
        """Declines the node if a dynamic axis of an operand, before `stop`, could be 1 where the result's is longer."""
        added = self.rank(self.y) - self.rank(value)
        for axis, dim in enumerate(self.dims(value)[:stop]):
            if dim is None and not self.facts.plan.same_size(value, axis, self.y, axis + added):
                raise NeedsSizesError

    def axis(self, default: int = 0) -> int:
        """Returns the `axis` attribute, counted from the front."""
        axis = self.attribute("axis", default)
        return axis + self.rank(self.x) if axis < 0 else axis

    def constant(self, value: Value) -> np.ndarray:
        """Returns the contents of a value, which must be the same for every input."""
        self.require_constant(value)
        if (array := self.facts.contents(value)) is None:
            raise NotApplicableError(f"{value.name!r} is not a constant")
        return array

    def require_constant(self, *values: Value | None) -> None:
        """Declines the node unless each value is a constant or is absent. Nothing is read."""
        for value in values:
            if value and not self.facts.is_fixed(value):
                if value in self.facts.from_shapes:
                    raise NeedsSizesError
                require(value not in self.facts.from_defaults, f"the caller can override the value of {value.name!r}")
                raise NotApplicableError(f"{value.name!r} is not a constant")

    def require_static(self, value: Value, *axes: int) -> None:
        """Declines the node unless the axes, or all of them if none is given, have static sizes."""
        dims = self.dims(value)
        if None in ([dims[axis] for axis in axes] or dims):
            raise NeedsSizesError

    def require_reshapable(self, dims: Sequence[int | None]) -> None:
        """Declines the node unless a constant Reshape target can give this shape.

        Only one size can be -1, and it is undefined beside an empty axis. A 0 copies that axis of the first input.
        """
        copied = (axis for axis, dim in enumerate(dims) if dim == 0 and axis < self.rank(self.x))
        if dims.count(None) > 1 or (None in dims and any(self.may_be_empty(self.x, axis) for axis in copied)):
            raise NeedsSizesError

    def may_be_empty(self, value: Value, *axes: int) -> bool:
        """Whether a valid input can empty one of the axes, or any axis if none is given."""
        dims = self.dims(value)
        return any(dims[k] is None and self.facts.plan.may_be_empty(value, k) for k in axes or range(len(dims)))

    def bounds(self, value: Value) -> Bounds:
        """Returns the range that the value stays in, whatever the model is fed."""
        return self.facts.ranges.of(value)

    def is_finite(self, value: Value) -> bool:
        """Whether the value is finite for every valid input. Those keep infinity and NaN out of matrix products."""
        return self.facts.valid_ranges.of(value).is_finite

    def assume(self, claim: str) -> None:
        """States an assumption, which leaves the node to --unsafe-fixes. `claim` completes "assumes that"."""
        self.assumptions.append(claim)

    def assume_finite(self, value: Value, role: str = "input") -> None:
        """Assumes that the value is finite unless its bounds show it, for a rewrite that multiplies it by zero."""
        if not self.is_finite(value):
            self.assume(f"there is no infinity or NaN in its {role}")

    def parameter(self, name: str, index: int, default: Any = None) -> Any:
        """Returns a setting that older opsets give as the attribute `name`, and newer ones as input `index`."""
        value = self.node.input(index)
        return self.constant(value).tolist() if value else self.attribute(name, default)
