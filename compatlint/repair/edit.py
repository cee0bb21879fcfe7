"""What a rewrite works with: facts about one node, and a way to write its replacement at the model's opset."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import onnx
import onnx_ir as ir

from compatlint.model.graph import Node, Value, find_schema
from compatlint.repair.rewrite import NeedsSizesError, NotApplicableError, require

if TYPE_CHECKING:
    from compatlint.repair.draft import Draft

# A number takes the node's element type, a list of integers becomes int64, and None is a blank input.
Operand = Value | ir.Value | np.ndarray | float | list[int] | None


class Edit:
    """Nothing reaches the draft until the rewrite returns, so it may give up at any point."""

    def __init__(self, draft: Draft, node: Node) -> None:
        self.draft, self.node, self.opset = draft, node, draft.model.opset
        self.attribute = node.attribute
        self.new_nodes: list[ir.Node] = []
        self.new_constants: list[ir.Value] = []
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
        known = self.draft.plan.first.type(value)
        require(known.dtype)
        return np.dtype(onnx.helper.tensor_dtype_to_np_dtype(known.dtype))

    def dims(self, value: Value) -> list[int | None]:
        """None stands for an open size."""
        shape, open_axes = self.draft.plan.first.type(value).shape, self.draft.plan.dynamic_axes(value)
        if shape is None or open_axes is None:
            raise NotApplicableError
        return [None if k in open_axes else int(dim or 0) for k, dim in enumerate(shape)]

    def rank(self, value: Value) -> int:
        return len(self.dims(value))

    def sizes(self, value: Value, start: int = 0, stop: int | None = None) -> list[int]:
        dims = self.dims(value)[start:stop]
        if None in dims:
            raise NeedsSizesError
        return dims  # type: ignore[return-value]

    def size(self, value: Value, axis: int) -> int:
        return self.sizes(value, axis, axis + 1 or None)[0]

    def axis(self, default: int = 0) -> int:
        axis = self.attribute("axis", default)
        return axis + self.rank(self.x) if axis < 0 else axis

    def constant(self, value: Value) -> np.ndarray:
        array = self.draft.contents(value)
        if array is None:
            raise NeedsSizesError if value in self.draft.from_shapes else NotApplicableError
        return array

    def parameter(self, name: str, index: int, default: Any = None) -> Any:
        """A setting that older opsets give as the attribute `name`, and newer ones as input `index`."""
        value = self.node.input(index)
        return self.constant(value).tolist() if value else self.attribute(name, default)

    def op(self, op: str, *inputs: Operand, **attributes: Any) -> ir.Value:
        return self.ops(op, inputs, attributes)[0]

    def ops(
        self, op: str, inputs: Sequence[Operand], attributes: dict[str, Any], outputs: int = 1
    ) -> Sequence[ir.Value]:
        require(find_schema(op, "", self.opset))
        given = {name: value for name, value in attributes.items() if value is not None and value != []}
        operands = [self.resolve(operand) for operand in inputs]
        while operands and operands[-1] is None:
            operands.pop()
        return self.add(ir.node(op, operands, given, num_outputs=outputs))

    def add(self, node: ir.Node) -> Sequence[ir.Value]:
        node.name = self.draft.fresh_name(f"{self._stem}/{node.op_type}")
        node.metadata_props.update({entry.key: entry.value for entry in self.node.proto.metadata_props})
        for value in node.outputs:
            value.name = self.draft.fresh_name(f"{node.name}_output")
        self.new_nodes.append(node)
        return node.outputs

    def again(self, *inputs: Operand, **changed: Any) -> Sequence[ir.Value]:
        """The same operator, with other inputs if any are given. An attribute set to None is dropped."""
        return self.ops(self.node.op, inputs or self.node.inputs, self.attributes | changed, len(self.node.outputs))

    def resolve(self, operand: Operand) -> ir.Value | None:
        if operand is None or isinstance(operand, ir.Value):
            return operand
        if isinstance(operand, Value):
            require(operand in self.draft.values)
            return self.draft.values[operand]
        dtype = np.int64 if isinstance(operand, list) else getattr(operand, "dtype", None) or self.dtype(self.y)
        array = np.array(operand, dtype, order="C")
        tensor = ir.tensor(array)
        value = ir.val(self.draft.fresh_name(f"{self._stem}/constant"), tensor.dtype, array.shape, const_value=tensor)
        self.new_constants.append(value)
        return value

    def own_value(self, operand: Operand, is_output: bool) -> ir.Value:
        """A graph's output keeps its name, so it needs a node of its own."""
        value = self.resolve(operand)
        assert value is not None
        return self.op("Identity", value) if is_output and value.producer() not in self.new_nodes else value

    def cast(self, x: Operand, dtype: Any) -> ir.Value:
        return self.op("Cast", x, to=onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def transpose(self, x: Operand, order: Sequence[int]) -> Operand:
        return x if list(order) == sorted(order) else self.op("Transpose", x, perm=list(order))

    def reshape(self, x: Operand, dims: Sequence[int | None]) -> ir.Value:
        """One size may be open. A 0 copies the input's size."""
        if sum(dim is None for dim in dims) > 1:
            raise NeedsSizesError
        return self.op("Reshape", x, [-1 if dim is None else dim for dim in dims])

    def slice(self, x: Operand, axis: int, start: int, stop: int, step: int = 1) -> ir.Value:
        if self.opset >= 10:
            return self.op("Slice", x, [start], [stop], [axis], [step])
        require(step == 1)
        return self.op("Slice", x, starts=[start], ends=[stop], axes=[axis])

    def concat(self, parts: Sequence[Operand], axis: int) -> Operand:
        return parts[0] if len(parts) == 1 else self.op("Concat", *parts, axis=axis)

    def with_axes(self, op: str, x: Operand, axes: Sequence[int], **attributes: Any) -> ir.Value:
        """A reduction, Squeeze or Unsqueeze, with its axes where the opset wants them."""
        schema = find_schema(op, "", self.opset)
        if schema and "axes" in schema.attributes:
            return self.op(op, x, axes=list(axes), **attributes)
        return self.op(op, x, list(axes), **attributes)

    def pad(self, x: Operand, pads: list[int], value: float = 0, mode: str = "constant") -> Operand:
        if not any(pads):
            return x
        if self.opset >= 11:
            return self.op("Pad", x, pads, value or None, mode=mode)
        return self.op("Pad", x, pads=pads, value=float(value), mode=mode)
