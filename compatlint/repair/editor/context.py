"""Builds the nodes that replace one node, at the model's opset."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from compatlint.model.graph import Node, Value, find_schema
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.errors import require


@dataclass(eq=False)
class NewValue:
    """The output of a new node, or with `array` a new constant."""

    name: str
    array: np.ndarray | None = None


Tensor = Value | NewValue


@dataclass(eq=False)
class NewNode:
    """A node of a replacement. Its inputs and outputs are kept apart from `proto`, since names can be shadowed."""

    proto: onnx.NodeProto
    inputs: list[Tensor | None]
    outputs: list[NewValue]


# A number takes the node's element type, a list of integers becomes int64, and None is a blank input.
Operand = Tensor | np.ndarray | float | list[int] | None
Replacement = Callable[["RewriteContext"], Operand | Sequence[Operand]]


def is_computed(value: Tensor) -> bool:
    """Whether it is the output of a new node."""
    return isinstance(value, NewValue) and value.array is None


class RewriteContext(NodeFacts):
    """Writes the replacement of one node. The model changes only when the rewrite returns, so it can still decline."""

    def __init__(self, facts: ModelFacts, node: Node, fresh_name: Callable[[str], str]) -> None:
        super().__init__(facts, node)
        self.new_nodes: list[NewNode] = []
        self._fresh_name = fresh_name
        self._stem = node.name or f"{node.proto.op_type}_{node.path}"

    def op(self, op: str, *inputs: Operand, **attributes: Any) -> NewValue:
        """Writes a standard operator, and returns its output."""
        return self.ops(op, inputs, attributes)[0]

    def ops(self, op: str, inputs: Sequence[Operand], attributes: dict[str, Any], outputs: int = 1) -> list[NewValue]:
        """Writes a standard operator with several outputs.

        Declines the node if the model's opset lacks the operator.
        """
        require(find_schema(op, "", self.opset), f"opset {self.opset} has no {op}")
        given = {name: value for name, value in attributes.items() if value is not None and value != []}
        operands = list(inputs)
        while operands and operands[-1] is None:
            operands.pop()
        return self.add(onnx.helper.make_node(op, [], [], **given), operands, outputs)

    def add(self, like: onnx.NodeProto, inputs: Sequence[Operand], outputs: int) -> list[NewValue]:
        """Writes a node with the operator and the attributes of `like`."""
        name = self._fresh_name(f"{self._stem}/{like.op_type}")
        proto = onnx.NodeProto(
            name=name, op_type=like.op_type, domain=like.domain, overload=like.overload or None,
            attribute=like.attribute, metadata_props=self.node.proto.metadata_props,
        )  # fmt: skip
        made = [NewValue(self._fresh_name(f"{name}_output")) for _ in range(outputs)]
        self.new_nodes.append(NewNode(proto, [self.resolve(operand) for operand in inputs], made))
        return made

    def again(self, *inputs: Operand, **changed: Any) -> list[NewValue]:
        """Writes the node's own operator again, with other inputs if any are given.

        An attribute set to None is dropped.
        """
        return self.ops(self.node.op, inputs or self.node.inputs, self.attributes | changed, len(self.node.outputs))

    def resolve(self, operand: Operand) -> Tensor | None:
        """Turns an operand into a tensor. A number, a list or an array becomes a new constant."""
        if isinstance(operand, Value):
            require(not isinstance(operand.tensor, onnx.SparseTensorProto), "it reads a sparse weight")
        if operand is None or isinstance(operand, Tensor):
            return operand
        dtype = np.int64 if isinstance(operand, list) else getattr(operand, "dtype", None) or self.dtype(self.y)
        return NewValue(self._fresh_name(f"{self._stem}/constant"), np.array(operand, dtype, order="C"))

    def own_value(self, operand: Operand, is_output: bool) -> Tensor:
        """Turns a result into a tensor. A graph's output keeps its name, so it gets a node of its own."""
        value = self.resolve(operand)
        assert value is not None
        return self.op("Identity", value) if is_output and not is_computed(value) else value

    def cast(self, x: Operand, dtype: Any) -> NewValue:
        """Writes a Cast to a NumPy type."""
        return self.op("Cast", x, to=onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def transpose(self, x: Operand, order: Sequence[int]) -> Operand:
        """Writes a Transpose, unless the order changes nothing."""
        return x if list(order) == sorted(order) else self.op("Transpose", x, perm=list(order))

    def reshape(self, x: Operand, dims: Sequence[int | None]) -> NewValue:
        """Writes a Reshape to a constant shape. One size may be None, for dynamic, and a 0 copies the input's size."""
        self.require_reshapable(dims)
        return self.op("Reshape", x, [-1 if dim is None else dim for dim in dims])

    def slice(self, x: Operand, axis: int, start: int, stop: int, step: int = 1) -> NewValue:
        """Writes a Slice along one axis."""
        if self.opset >= 10:
            return self.op("Slice", x, [start], [stop], [axis], [step])
        require(step == 1)
        return self.op("Slice", x, starts=[start], ends=[stop], axes=[axis])

    def concat(self, parts: Sequence[Operand], axis: int) -> Operand:
        """Writes a Concat, unless there is only one part."""
        return parts[0] if len(parts) == 1 else self.op("Concat", *parts, axis=axis)

    def with_axes(self, op: str, x: Operand, axes: Sequence[int], **attributes: Any) -> NewValue:
        """Writes a reduction, Squeeze or Unsqueeze, with its axes where the opset wants them."""
        schema = find_schema(op, "", self.opset)
        if schema and "axes" in schema.attributes:
            return self.op(op, x, axes=list(axes), **attributes)
        return self.op(op, x, list(axes), **attributes)

    def clip(self, x: Operand, low: float, high: float) -> NewValue:
        """Writes a Clip with constant bounds."""
        return (
            self.op("Clip", x, low, high) if self.opset >= 11 else self.op("Clip", x, min=float(low), max=float(high))
        )

    def equals(self, a: Operand, b: Operand, dtype: np.dtype) -> NewValue:
        """Compares two floats, giving one where they are equal and zero elsewhere."""
        require(self.opset >= 11, f"opset {self.opset} cannot compare floats for equality")
        return self.cast(self.op("Equal", a, b), dtype)

    def pad(self, x: Operand, pads: list[int], value: float = 0, mode: str = "constant") -> Operand:
        """Writes a Pad, unless all pads are zero."""
        if not any(pads):
            return x
        if self.opset >= 11:
            return self.op("Pad", x, pads, value or None, mode=mode)
        return self.op("Pad", x, pads=pads, value=float(value), mode=mode)
