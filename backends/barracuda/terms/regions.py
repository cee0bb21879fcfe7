"""Finds the parts of a graph that Barracuda 3.0 takes to be channels-last already.

Convolutions are channels-first. That spreads along every edge, in both directions, until it meets a node that looks
like a change of layout. Beyond that node everything is channels-last, up to the next such node. If anything ends up
channels-last, the importer deletes those nodes.
"""

from __future__ import annotations

from collections import deque
from enum import IntEnum

from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

from .folding import Folding

_SEEDS = {"Conv", "ConvTranspose", "DepthToSpace", "SpaceToDepth"}
# The other inputs of these become part of the layer. Add and Mul get a copy of their constant.
_ONE_TENSOR = _SEEDS | {
    "Add", "BatchNormalization", "Clip", "Expand", "Gemm", "InstanceNormalization", "Mul", "OneHot", "Pad", "ReduceSum",
    "Reshape", "Resize", "Slice", "Squeeze", "Tile", "Unsqueeze", "Upsample",
}  # fmt: skip


class _Mark(IntEnum):
    """What is known of a node or an input. In a conflict, the higher one wins."""

    FIRST = 1
    SWITCH = 2
    LAST = 3
    CONVOLVED = 4  # channels-first, with no switch between it and a convolution


class Regions:
    """The channels-last region of a model, and the nodes at its border that the importer deletes."""

    def __init__(self, folding: Folding, shapes: Shapes) -> None:
        self._folding, self._shapes = folding, shapes
        self._marks: dict[Node | Value, _Mark] = {}
        seeds = [node for node in shapes.model.graph.nodes if node.op in _SEEDS and self._is_layer(node)]
        beyond = self._spread([(seed, _Mark.CONVOLVED, True) for seed in seeds], until_switch=True)
        self._spread(beyond, until_switch=False)
        self.has_last = _Mark.LAST in self._marks.values()

    def is_last(self, item: Node | Value) -> bool:
        """Whether a node computes, or a value lies, in the channels-last region."""
        owner = self._owner(item) if isinstance(item, Value) else item
        if isinstance(owner, Node) and self.is_deleted(owner):
            return self._switches_to_last(owner) is True
        return self._marks.get(owner) == _Mark.LAST

    def is_deleted(self, node: Node) -> bool:
        """Whether the importer drops the node as a mere change of layout."""
        return self.has_last and self._marks.get(node) == _Mark.SWITCH

    def is_reached(self, value: Value) -> bool:
        """Whether any path joins the value to a convolution."""
        return self._owner(value) in self._marks

    def _is_layer(self, node: Node) -> bool:
        return not self._folding.constants.issuperset(node.writes)

    def _owner(self, value: Value) -> Node | Value:
        return value.producer if value.producer and self._is_layer(value.producer) else value

    def _tensors(self, node: Node) -> list[Value]:
        if node.op in _ONE_TENSOR or (node.op == "MatMul" and is_dense(node, self._folding, self._shapes)):
            return [value for value in node.reads if value not in self._folding.constants]
        return node.reads

    def _spread(
        self, start: list[tuple[Node | Value, _Mark, bool]], until_switch: bool
    ) -> list[tuple[Node | Value, _Mark, bool]]:
        """Spreads marks, each with whether it arrives from above. Returns those that were held back at a switch."""
        pending, held = deque(start), []
        while pending:
            item, mark, from_above = pending.popleft()
            old = self._marks.get(item)
            to_last = self._switches_to_last(item) if isinstance(item, Node) else None
            switches = to_last is not None and (mark != _Mark.LAST) == (from_above == to_last)
            new = _Mark.SWITCH if switches else mark
            if old is not None and (old == mark or old >= new):
                continue
            self._marks[item] = new
            above, below = (mark, mark)
            if switches:
                above, below = (_Mark.FIRST, _Mark.LAST) if to_last else (_Mark.LAST, _Mark.FIRST)
            inputs, outputs = (self._tensors(item), item.writes) if isinstance(item, Node) else ([], [item])
            onward: list[tuple[Node | Value, _Mark, bool]] = [(self._owner(value), above, False) for value in inputs]
            for value in outputs:
                readers = (node for node in value.readers if self._is_layer(node) and value in self._tensors(node))
                onward += [(node, below, True) for node in readers]
            if switches and until_switch:
                held += onward
            else:
                pending += onward
        return held

    def _switches_to_last(self, node: Node) -> bool | None:
        """True if the node looks like a change to channels-last, False for the way back, and None for neither."""
        if node.op == "Transpose":
            return {(0, 2, 3, 1): True, (0, 3, 1, 2): False}.get(tuple(node.attribute("perm", ())))
        if node.op == "Squeeze":
            before, after = (self._shapes.type(value).shape for value in (node.input(0), node.outputs[0]))
            return True if before and after is not None and len(before) == 4 and len(after) <= 2 else None
        if node.op != "Reshape" or node.input(1) not in self._folding.constants:
            return None
        taken, target = self._folding.sizes.get(node.reads[0]), self._shapes.value(node.input(1))
        if not taken or target is None:
            return None
        batch, a, b, c = [*taken, 1, 1, 1][:4] if len(taken) <= 4 else [taken[0], *taken[-3:]]
        if target.size != 4 or target[0] not in (batch, 0, -1):
            return None
        return {(c, a, b): False, (b, c, a): True}.get(tuple(target[1:].tolist()))


def is_dense(node: Node, folding: Folding, shapes: Shapes) -> bool:
    """Whether a product becomes a dense layer, which takes any tensor as one row for each sample."""
    ranks = [len(shapes.type(value).shape or ()) for value in node.reads]
    return node.op in ("Gemm", "MatMul") and max(ranks) <= 2 and node.input(1) in folding.constants
