"""Follows each tensor's axes through Barracuda 3.0's slots.

Some layers leave their result in other slots than their region expects. That is harmless until a layer reads those
slots, or the result is an output. The layer that displaced the tensor is then blamed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

from .folding import Folding, listed_axes
from .regions import Regions, is_dense
from .slots import MEMORY_ORDER, Layout, after_rank_change, expected_layout, is_ordered, moved, slots_of

_REMOVED = {"Cast", "Dropout", "Identity"}
_ELEMENTWISE = _REMOVED | {
    "Abs", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Ceil", "Clip", "Cos", "Cosh", "Elu", "Erf", "Exp",
    "Floor", "HardSigmoid", "LeakyRelu", "Log", "Neg", "Not", "PRelu", "Reciprocal", "Relu", "Round", "Selu", "Sigmoid",
    "Sign", "Sin", "Sinh", "Softplus", "Sqrt", "Swish", "Tan", "Tanh",
}  # fmt: skip
_REDUCTIONS = {"ArgMax", "ArgMin", "ReduceMax", "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum"}
_CHANNELS_FIRST_ORDER = "SRNTCDHW"  # in which Reshape and Flatten read a tensor in that region


class _Tensor(NamedTuple):
    shape: Sequence[int]
    layout: Layout
    rank: int  # as the importer's table has it, which a deleted Squeeze leaves at 4
    displaced_by: Node | None


class Layouts:
    """The layout of each value at one choice of sizes. `blamed` maps a node to the reader that it misleads."""

    def __init__(self, folding: Folding, regions: Regions, shapes: Shapes) -> None:
        self._folding, self._regions, self._shapes = folding, regions, shapes
        self._tensors: dict[Value, _Tensor] = {}
        self.blamed: dict[Node, Node | None] = {}  # None stands for an output of the model
        for node in shapes.model.graph.nodes:
            if not folding.constants.issuperset(node.writes):
                self._follow(node)
        for value in shapes.model.graph.outputs:
            tensor = self._tensors.get(value)
            if tensor and tensor.displaced_by and not is_readable(tensor.layout, regions.has_last):
                self.blamed.setdefault(tensor.displaced_by, None)

    def of(self, value: Value) -> Layout | None:
        """Returns where a value's axes lie, or None if its sizes are not known."""
        tensor = self._tensor(value, self._regions.is_last(value))
        return tensor.layout if tensor else None

    def _tensor(self, value: Value, is_last: bool) -> _Tensor | None:
        if value in self._tensors:
            return self._tensors[value]
        shape = self._shapes.type(value).sizes
        if shape is None or len(shape) > len(MEMORY_ORDER):
            return None
        return _Tensor(shape, expected_layout(shape, is_last), len(shape), None)

    def _follow(self, node: Node) -> None:
        is_last, is_deleted = self._regions.is_last(node), self._regions.is_deleted(node)
        has_suspect_input = any(value in self._tensors for value in node.reads)
        if not (has_suspect_input or is_last or is_deleted or node.op in ("Gather", "Squeeze", "Unsqueeze")):
            return
        inputs = [self._tensor(value, is_last != is_deleted) for value in node.reads]
        known = [tensor for tensor in inputs if tensor]
        culprit = next((tensor.displaced_by for tensor in known if tensor.displaced_by), None)
        for value in node.writes:
            shape = self._shapes.type(value).sizes
            if shape is None or len(shape) > len(MEMORY_ORDER) or not known or len(known) < len(inputs):
                continue
            layout = self._deleted(node, known[0], shape) if is_deleted else self._computed(node, known, shape, is_last)
            if layout is None:
                if culprit or is_deleted:
                    self.blamed.setdefault(culprit or node, node)
                continue  # to go on as if it were right keeps one fault from hiding or causing others
            rank = known[0].rank if is_deleted or node.op in _REMOVED else len(shape)
            if rank != len(shape) or tuple(layout) != expected_layout(shape, is_last):
                self._tensors[value] = _Tensor(shape, tuple(layout), rank, culprit or node)

    def _deleted(self, node: Node, x: _Tensor, shape: Sequence[int]) -> Layout | None:
        if node.op == "Transpose":
            return [x.layout[axis] for axis in node.attribute("perm")]
        return _with_unit_axes(x, x.layout, shape)

    def _computed(self, node: Node, inputs: list[_Tensor], shape: Sequence[int], is_last: bool) -> Layout | None:
        """The layout of a layer's result, or None if it reads an input from the wrong slots."""
        x, usual = inputs[0], expected_layout(shape, is_last)
        if node.op in _ELEMENTWISE:
            return x.layout
        if node.op in operators.BROADCASTING:
            return _broadcast(inputs, len(shape), is_last)
        if node.op in ("Squeeze", "Unsqueeze"):
            axes = listed_axes(node, self._shapes)
            layout = after_rank_change(x.layout, node.op, axes, x.rank, is_last)
            return _with_unit_axes(x, layout, shape) if axes and max(x.rank, len(shape)) <= 5 else usual
        if node.op == "Flatten" and is_last:
            return [x.layout[0], "".join(x.layout[1:])] if x.shape and x.shape[0] == shape[0] else usual
        if node.op in ("Flatten", "Reshape"):
            return usual if is_ordered(x.layout, MEMORY_ORDER if is_last else _CHANNELS_FIRST_ORDER) else None
        if is_dense(node, self._folding, self._shapes) and len(x.shape) == 2:
            return usual if x.layout[0] in ("", "N") and "N" not in x.layout[1] and is_ordered(x.layout) else None
        if node.op == "Transpose" and len(order := node.attribute("perm", ())) == len(shape):
            slots = slots_of(len(shape), is_last)
            layout = moved(x.layout, "".join(slots[axis] for axis in order), slots)
            return [layout[axis] for axis in order]
        if node.op in _REDUCTIONS and (is_last or node.attribute("keepdims")):
            return _reduced(x, listed_axes(node, self._shapes), bool(node.attribute("keepdims")), shape, is_last)
        if node.op in ("Softmax", "LogSoftmax"):
            axis = node.attribute("axis") if node.given("axis") else 1
            return x.layout if _acts_on(x, axis, x.rank, is_last) else None
        if node.op == "BatchNormalization":
            return x.layout if x.layout[1:2] in (("C",), ("",)) or not x.displaced_by else None
        if node.op == "Gather" and not inputs[1].shape:
            return _picked(x, node.attribute("axis"), shape, is_last)
        if node.op == "Gather" and len(inputs[1].shape) == len(x.shape) == 2 and not x.displaced_by:
            return expected_layout(shape, is_last=False)  # an embedding comes out channels-first in either region
        return None if any(tensor.displaced_by for tensor in inputs) else usual


def is_readable(layout: Layout, may_be_last: bool) -> bool:
    """Whether an output has its second axis at the end, as documented, or where that is allowed, ONNX's order."""
    if any(len(slots) > 1 for slots in layout):
        return False
    return is_ordered([*layout[:1], *layout[2:], *layout[1:2]]) or (may_be_last and is_ordered(layout))


def _with_unit_axes(x: _Tensor, layout: Layout, shape: Sequence[int]) -> Layout | None:
    """Fits the layout of `x` to a shape that differs only in axes of size 1. None if it differs in more."""
    if [size for size in x.shape if size != 1] != [size for size in shape if size != 1]:
        return None
    remaining = iter(filter(None, layout))
    return [next(remaining) if size != 1 else "" for size in shape]


def _acts_on(x: _Tensor, axis: int, rank: int, is_last: bool, position: int | None = None) -> bool:
    """Whether the slot that a layer picks for `axis` holds that axis, or the one at `position`, and nothing else."""
    if not x.displaced_by and position is None:
        return True  # any fault is then the layer's own, and has a rule of its own
    is_negative_lost = is_last and axis < 0 and rank > 1 and (rank, axis) not in ((2, -1), (3, -3))
    if is_negative_lost or not -rank <= axis < rank or not x.layout:
        return False
    slot, wanted = slots_of(rank, is_last)[axis], x.layout[(axis if position is None else position) % len(x.layout)]
    return wanted == slot or (not wanted and slot not in "".join(x.layout))


def _reduced(x: _Tensor, axes: list[int], keeps_axes: bool, shape: Sequence[int], is_last: bool) -> Layout | None:
    """The data stays in its slots, even where the axes are dropped."""
    if not axes or not x.shape:
        return expected_layout(shape, is_last)
    for count, axis in enumerate(axes):
        dropped = 0 if keeps_axes else count
        if not _acts_on(x, axis - min(dropped, 1), x.rank - dropped, is_last, axis if x.displaced_by else None):
            return None
    reduced = {axis % len(x.shape) for axis in axes}
    return ["" if k in reduced else slots for k, slots in enumerate(x.layout) if keeps_axes or k not in reduced]


def _picked(x: _Tensor, axis: int, shape: Sequence[int], is_last: bool) -> Layout | None:
    """A Gather of one scalar index, which is a Gather and a Squeeze."""
    if not _acts_on(x, axis, x.rank, is_last):
        return None
    rest = [slots for k, slots in enumerate(x.layout) if k != axis % len(x.layout)]
    if len(x.shape) > 5:
        return expected_layout(shape, is_last)
    return after_rank_change(rest, "Squeeze", [axis], len(x.shape), is_last)


def _broadcast(inputs: list[_Tensor], rank: int, is_last: bool) -> Layout | None:
    """Operands of a lower rank are moved to line up with the result. All must then agree on each axis."""
    target, result = slots_of(rank, is_last), [""] * rank
    for x in inputs:
        layout = x.layout
        if not x.displaced_by:
            layout = [slot if size != 1 else "" for slot, size in zip(target[rank - len(x.shape) :], x.shape)]
        elif x.rank != rank == 2:
            layout = moved(layout, "HWCN")
        elif x.rank < rank and any(layout):
            return None
        for axis, slots in enumerate(layout, rank - len(layout)):
            if slots and result[axis] not in ("", slots):
                return None
            result[axis] = slots or result[axis]
    used = "".join(result)
    return result if len(set(used)) == len(used) else None
