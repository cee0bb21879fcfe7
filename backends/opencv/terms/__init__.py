"""The terms of OpenCV's rules that a condition cannot express."""

from __future__ import annotations

from functools import cached_property

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.unread import unread_inputs
from compatlint.predict.backend_terms import BackendTerms

from .buffers import recycled_values

_GELU = ["Div", "Erf", "Add", "Mul", "Mul"]
_SETS_SHAPE = frozenset({"Expand", "Reshape", "Squeeze", "Unsqueeze"})


def _gelu_around(erf: Node) -> list[Node]:
    """Returns the nodes of the GELU that an Erf belongs to, or none."""
    chain = [erf.reads[0].producer or erf, erf]
    while len(chain) < len(_GELU) and chain[-1].writes and len(readers := chain[-1].writes[0].readers) == 1:
        chain.append(readers[0])
    is_gelu = [node.op for node in chain] == _GELU and chain[0].reads[0] in chain[3].reads
    return chain if is_gelu else []


class Terms(BackendTerms):
    """Each public method is a term."""

    def held_as(self, node: Node, i: int) -> str:
        """How 4.x holds input `i`: a `vector` has one axis, a `matrix` more, and an `input` gains one when fed."""
        if (value := node.input(i)) is None:
            return ""
        if not self._is_followed(value):
            return "matrix"
        return self._form_of_result(value.producer) if value.producer else "input"

    def unread_inputs(self, _: Node | None) -> list[str]:
        """The names of the model's inputs whose values nothing reads, though something may read their shapes."""
        return [str(value.name) for value in unread_inputs(self.context.model.graph)]

    def stored_outputs(self, _: Node | None) -> list[str]:
        """The names of the model's outputs that are initializers."""
        graph = self.context.model.proto.graph
        stored = {tensor.name for tensor in graph.initializer}
        return [str(output.name) for output in graph.output if output.name in stored]

    def tracks_dynamic_shapes(self, _: Node | None) -> bool:
        """4.x updates stored shapes as it runs: an input has a named dim that is not the first of three or more."""
        shapes = [each.type.tensor_type.shape.dim for each in self.context.model.proto.graph.input]
        return any(dim.dim_param and (axis > 0 or len(dims) < 3) for dims in shapes for axis, dim in enumerate(dims))

    def in_fused_gelu(self, node: Node) -> bool:
        """The node is a part of `x * (1 + erf(x / c)) * 0.5`, which the importer makes one layer from 4.8."""
        return node in self._fused_gelus

    def recycled(self, node: Node, i: int) -> bool:
        """4.x keeps input `i` in a buffer that an earlier layer has finished with."""
        return node.input(i) in self._recycled

    def out_recycled(self, node: Node) -> bool:
        """4.x puts the result in a buffer that an earlier layer has finished with."""
        return node.outputs[0] in self._recycled

    @cached_property
    def _recycled(self) -> set[Value]:
        return recycled_values(self.context.at_batch_one, self.context.is_folded, self._fused_gelus)

    @cached_property
    def _fused_gelus(self) -> set[Node]:
        return {node for erf in self.context.model.graph.nodes if erf.op == "Erf" for node in _gelu_around(erf)}

    def _is_followed(self, value: Value) -> bool:
        """Whether a value is a scalar or a vector that the main graph takes or computes. Any other is a matrix."""
        node, graph = value.producer, self.context.model.graph
        if self._rank(value) > 1:
            return False
        if node is None:
            return value in graph.inputs
        return node.graph is graph and any(node.inputs) and not self.context.is_folded(node)

    def _form_of_result(self, node: Node) -> str:
        given = {k: value for k, value in enumerate(node.inputs) if value}
        first = min(given)
        operands = list(given) if node.op in operators.BROADCASTING else [first]
        if node in self._fused_gelus:
            return next((self._form(node, k) for k in operands if self._is_followed(given[k])), "matrix")
        drops_axes = self._rank(given[first]) > self._rank(node.writes[0])
        if node.op in _SETS_SHAPE or drops_axes:
            return "vector"
        found = {self._form(node, k) for k in operands}
        return next((form for form in ("matrix", "input") if form in found), "vector")

    def _form(self, node: Node, i: int) -> str:
        # The evaluation keeps each answer for as long as the version allows, and follows a chain of any length.
        return self.context.defined_term(node, "held_as", (i,))

    def _rank(self, value: Value) -> int:
        """Returns the rank, which is the same at all sizes. An unknown one counts as that of a matrix."""
        shape = self.context.shapes.type(value).shape
        return 2 if shape is None else len(shape)
