"""What a rewrite works with: facts about one node, and a way to write its replacement at the model's opset."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import onnx

from compatlint.model.bounds import Bounds
from compatlint.model.graph import Node, Value, find_schema
from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, require

if TYPE_CHECKING:
    from compatlint.repair.editor.graph_editor import GraphEditor


@dataclass(eq=False)
class NewValue:
    """The output of a new node, or with `array` a new constant."""

    name: str
    array: np.ndarray | None = None


Tensor = Value | NewValue


@dataclass(eq=False)
class NewNode:
    """`proto` has the operator, the name and the attributes. The wiring is kept here, since names can be shadowed."""

    proto: onnx.NodeProto
    inputs: list[Tensor | None]
    outputs: list[NewValue]


# A number takes the node's element type, a list of integers becomes int64, and None is a blank input.
Operand = Tensor | np.ndarray | float | list[int] | None


def is_computed(value: Tensor) -> bool:
    """Whether it is the output of a new node."""
    return isinstance(value, NewValue) and value.array is None


class RewriteContext:
    """Nothing reaches the draft until the rewrite returns, so it may give up at any point."""

    def __init__(self, editor: GraphEditor, node: Node) -> None:
        self.editor, self.node, self.opset = editor, node, editor.model.opset
        self.attribute = node.attribute
        self.new_nodes: list[NewNode] = []
        self.assumptions: list[str] = []
        self._stem = node.name or f"{node.proto.op_type}_{node.path}"

    def input(self, index: int) -> Value:
        if (value := self.node.input(index)) is None:
            raise NotApplicableError
        return value

    @property
    def x(self) -> Value:
        return self.input(0)

    @property
    def y(self) -> Value:
        return self.node.writes[0]

    @property
    def attributes(self) -> dict[str, Any]:
        return self.node.attributes

    def dtype(self, value: Value) -> np.dtype:
        known = self.editor.plan.first.type(value)
        require(known.dtype)
        return np.dtype(onnx.helper.tensor_dtype_to_np_dtype(known.dtype))

    def dims(self, value: Value) -> list[int | None]:
        """None stands for an open size."""
        shape, dynamic = self.editor.plan.first.type(value).shape, self.editor.plan.dynamic_axes(value)
        if shape is None or dynamic is None:
            raise NotApplicableError(f"the rank of {value.name!r} is not known")
        require(0 not in shape, "one of its tensors is empty")  # to Reshape, a size of 0 means something else
        return [None if k in dynamic else int(dim or 0) for k, dim in enumerate(shape)]

    def rank(self, value: Value) -> int:
        return len(self.dims(value))

    def sizes(self, value: Value, start: int = 0, stop: int | None = None) -> list[int]:
        dims = self.dims(value)[start:stop]
        if None in dims:
            raise NeedsSizesError
        return dims  # type: ignore[return-value]

    def size(self, value: Value, axis: int) -> int:
        return self.sizes(value, axis, axis + 1 or None)[0]

    def same_shape(self, a: Value, b: Value) -> bool:
        rank = self.rank(a)
        return rank == self.rank(b) and all(self.editor.plan.same_size(a, k, b, k) for k in range(rank))

    def require_known_broadcast(self, value: Value, stop: int | None = None) -> None:
        """Gives up if an open axis of an operand, before `stop`, could be 1 where the result's is longer."""
        added = self.rank(self.y) - self.rank(value)
        for axis, dim in enumerate(self.dims(value)[:stop]):
            if dim is None and not self.editor.plan.same_size(value, axis, self.y, axis + added):
                raise NeedsSizesError

    def axis(self, default: int = 0) -> int:
        axis = self.attribute("axis", default)
        return axis + self.rank(self.x) if axis < 0 else axis

    def constant(self, value: Value) -> np.ndarray:
        array = self.editor.contents(value)
        if array is None:
            if value in self.editor.from_shapes and not self.editor.is_fixed(value):
                raise NeedsSizesError
            raise NotApplicableError(f"{value.name!r} is not a constant")
        return array

    def bounds(self, value: Value) -> Bounds:
        """What the value can hold, whatever the model is fed."""
        return self.editor.ranges.of(value)

    def is_finite(self, value: Value) -> bool:
        """For every valid input, and those keep infinity and NaN out of convolutions and matrix products."""
        return self.editor.valid_ranges.of(value).is_finite

    def assume(self, claim: str) -> None:
        """Goes on only with --unsafe-fixes. `claim` completes "assumes that", as in "its input is finite"."""
        self.assumptions.append(claim)

    def assume_finite(self, value: Value, role: str = "input") -> None:
        """For a rewrite that multiplies the value by zero."""
        if not self.is_finite(value):
            self.assume(f"there is no infinity or NaN in its {role}")

    def parameter(self, name: str, index: int, default: Any = None) -> Any:
        """A setting that older opsets give as the attribute `name`, and newer ones as input `index`."""
        value = self.node.input(index)
        return self.constant(value).tolist() if value else self.attribute(name, default)

    def op(self, op: str, *inputs: Operand, **attributes: Any) -> NewValue:
        return self.ops(op, inputs, attributes)[0]

    def ops(self, op: str, inputs: Sequence[Operand], attributes: dict[str, Any], outputs: int = 1) -> list[NewValue]:
        require(find_schema(op, "", self.opset), f"opset {self.opset} has no {op}")
        given = {name: value for name, value in attributes.items() if value is not None and value != []}
        operands = list(inputs)
        while operands and operands[-1] is None:
            operands.pop()
        return self.add(onnx.helper.make_node(op, [], [], **given), operands, outputs)

    def add(self, like: onnx.NodeProto, inputs: Sequence[Operand], outputs: int) -> list[NewValue]:
        """Writes a node with the operator and the attributes of `like`."""
        name = self.editor.fresh_name(f"{self._stem}/{like.op_type}")
        proto = onnx.NodeProto(
            name=name, op_type=like.op_type, domain=like.domain, overload=like.overload or None,
            attribute=like.attribute, metadata_props=self.node.proto.metadata_props,
        )  # fmt: skip
        made = [NewValue(self.editor.fresh_name(f"{name}_output")) for _ in range(outputs)]
        self.new_nodes.append(NewNode(proto, [self.resolve(operand) for operand in inputs], made))
        return made

    def again(self, *inputs: Operand, **changed: Any) -> list[NewValue]:
        """The same operator, with other inputs if any are given. An attribute set to None is dropped."""
        return self.ops(self.node.op, inputs or self.node.inputs, self.attributes | changed, len(self.node.outputs))

    def resolve(self, operand: Operand) -> Tensor | None:
        if isinstance(operand, Value):
            require(not isinstance(operand.tensor, onnx.SparseTensorProto), "it reads a sparse weight")
        if operand is None or isinstance(operand, Tensor):
            return operand
        dtype = np.int64 if isinstance(operand, list) else getattr(operand, "dtype", None) or self.dtype(self.y)
        return NewValue(self.editor.fresh_name(f"{self._stem}/constant"), np.array(operand, dtype, order="C"))

    def own_value(self, operand: Operand, is_output: bool) -> Tensor:
        """A graph's output keeps its name, so it needs a node of its own."""
        value = self.resolve(operand)
        assert value is not None
        return self.op("Identity", value) if is_output and not is_computed(value) else value

    def cast(self, x: Operand, dtype: Any) -> NewValue:
        return self.op("Cast", x, to=onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def transpose(self, x: Operand, order: Sequence[int]) -> Operand:
        return x if list(order) == sorted(order) else self.op("Transpose", x, perm=list(order))

    def reshape(self, x: Operand, dims: Sequence[int | None]) -> NewValue:
        """One size may be open. A 0 copies the input's size."""
        if sum(dim is None for dim in dims) > 1:
            raise NeedsSizesError
        return self.op("Reshape", x, [-1 if dim is None else dim for dim in dims])

    def slice(self, x: Operand, axis: int, start: int, stop: int, step: int = 1) -> NewValue:
        if self.opset >= 10:
            return self.op("Slice", x, [start], [stop], [axis], [step])
        require(step == 1)
        return self.op("Slice", x, starts=[start], ends=[stop], axes=[axis])

    def concat(self, parts: Sequence[Operand], axis: int) -> Operand:
        return parts[0] if len(parts) == 1 else self.op("Concat", *parts, axis=axis)

    def with_axes(self, op: str, x: Operand, axes: Sequence[int], **attributes: Any) -> NewValue:
        """A reduction, Squeeze or Unsqueeze, with its axes where the opset wants them."""
        schema = find_schema(op, "", self.opset)
        if schema and "axes" in schema.attributes:
            return self.op(op, x, axes=list(axes), **attributes)
        return self.op(op, x, list(axes), **attributes)

    def clip(self, x: Operand, low: float, high: float) -> NewValue:
        return (
            self.op("Clip", x, low, high) if self.opset >= 11 else self.op("Clip", x, min=float(low), max=float(high))
        )

    def equals(self, a: Operand, b: Operand, dtype: np.dtype) -> NewValue:
        """One where two floats are equal, and otherwise zero."""
        require(self.opset >= 11, f"opset {self.opset} cannot compare floats for equality")
        return self.cast(self.op("Equal", a, b), dtype)

    def pad(self, x: Operand, pads: list[int], value: float = 0, mode: str = "constant") -> Operand:
        if not any(pads):
            return x
        if self.opset >= 11:
            return self.op("Pad", x, pads, value or None, mode=mode)
        return self.op("Pad", x, pads=pads, value=float(value), mode=mode)
