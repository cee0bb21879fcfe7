"""What Barracuda 3.0 works out while it imports: constants, and its own idea of each shape."""

from __future__ import annotations

import math
from collections.abc import Sequence

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes

from .slicing import sliced_shape

GARBLED = -1
"""Stands for a size that the importer computes from a wrong one."""
_NEVER_SIZED = {"NonZero", "TopK"}
TAKES_PARAMETERS = {"Expand", "Pad", "Reshape", "Resize", "Slice", "Squeeze", "Tile", "Unsqueeze", "Upsample"}
"""The operators whose inputs after the first must be folded."""


class Folding:
    """The values that the importer folds, and the shapes that it infers. `shapes` are those for a batch of 1.

    `sizes` lacks a value whose shape the importer does not know. It can differ from the true shape.
    """

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        graph = shapes.model.graph
        self.constants = {value for value in graph.values.values() if value.is_constant}
        self.sizes: dict[Value, Sequence[int]] = {}
        for value in self.constants:
            self._record(value, shapes.type(value).sizes)
        for value in graph.inputs:
            declared = value.declared.shape
            if declared is not None and all(isinstance(dim, int) and dim > 0 for dim in declared[1:]):
                self._record(value, shapes.type(value).sizes)
        for node in graph.nodes:
            is_folded = self._folds(node)
            if is_folded:
                self.constants.update(node.writes)
            for value in node.writes:
                true = shapes.type(value).sizes
                if true is not None and (is_folded or self._is_sized(node)):
                    self._record(value, self._inferred(node, true))

    def _record(self, value: Value, sizes: Sequence[int] | None) -> None:
        if sizes is not None:
            self.sizes[value] = list(sizes)

    def _folds(self, node: Node) -> bool:
        if node.op == "Shape":
            return node.input(0) in self.sizes
        return bool(node.reads) and self.constants.issuperset(node.reads)

    def _is_sized(self, node: Node) -> bool:
        if node.op in TAKES_PARAMETERS and not self.constants.issuperset(node.reads[1:]):
            return False
        return node.op not in _NEVER_SIZED and all(value in self.sizes for value in node.reads)

    def _inferred(self, node: Node, true: Sequence[int]) -> Sequence[int]:
        data = node.input(0)
        if data is None or data not in self.sizes or node.op == "Shape":
            return true
        taken, actual = list(self.sizes[data]), self._shapes.type(data).sizes or ()
        miscounted = self._miscounted(node, taken, true)
        if miscounted is not None:
            return miscounted
        if taken == list(actual) or node.op in ("Gemm", "GlobalAveragePool", "GlobalMaxPool"):
            return true
        return self._passed_on(node, taken, actual, true)

    def _miscounted(self, node: Node, taken: list[int], true: Sequence[int]) -> Sequence[int] | None:
        """The result of the operators for which the importer's own formula is wrong."""
        if node.op == "Flatten":
            return [*taken[:1], 1] if taken else true
        if node.op in ("Conv", "MaxPool") and len(taken) == 3:  # the window slides along an unused slot
            is_valid = not any(node.attribute("pads", [])) or node.attribute("strides", [1]) != [1]
            return [taken[0], true[1], taken[2] if is_valid or true[2] == taken[2] else GARBLED]
        if node.op == "Slice" and GARBLED not in taken:
            return sliced_shape(node, taken, self._shapes, round)  # Python and Unity both round a half to even
        if node.op in ("Squeeze", "Unsqueeze") and min(axes := listed_axes(node, self._shapes), default=0) < 0:
            if node.op == "Unsqueeze":
                for axis in axes:
                    taken.insert(axis, 1)  # a negative axis lands one place early
                return taken
            return [size for axis, size in enumerate(taken) if axis not in axes][: len(true)]
        return None

    def _passed_on(self, node: Node, taken: list[int], actual: Sequence[int], true: Sequence[int]) -> Sequence[int]:
        """The result of an operator whose input already has a wrong size."""
        if node.op == "Transpose" and node.given("perm"):
            return [taken[axis] for axis in node.attribute("perm")]
        if node.op == "Reshape" and (target := self._shapes.value(node.input(1))) is not None:
            sizes = [taken[k] if size == 0 and k < len(taken) else int(size) for k, size in enumerate(target)]
            rest = math.prod(size for size in sizes if size > 0)
            return [size if size >= 0 or GARBLED in taken else math.prod(taken) // rest for size in sizes]
        if node.op in operators.BROADCASTING:
            operands = [[1] * (len(true) - len(self.sizes[v])) + list(self.sizes[v]) for v in node.reads]
            return [max(sizes, key=abs) for sizes in zip(*operands)]
        if len(true) != len(actual):
            return true
        return [
            out if mine == size or out == 1 else mine if out == size else GARBLED
            for mine, size, out in zip(taken, actual, true)
        ]


def listed_axes(node: Node, shapes: Shapes) -> list[int]:
    """Returns a node's axes as they are written; empty if it has none, or if they are not known."""
    if node.given("axes") or node.op in ("ArgMax", "ArgMin"):
        return node.attribute("axes") or [node.attribute("axis", 0)]
    given = shapes.value(node.input(1))
    return [] if given is None else given.ravel().tolist()
