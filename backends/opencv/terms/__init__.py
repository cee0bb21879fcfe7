"""The terms of OpenCV's rules that a condition cannot express."""

from __future__ import annotations

from functools import cached_property

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.model.unread import unread_inputs
from compatlint.predict.backend_terms import BackendTerms

_SETS_SHAPE = frozenset({"Expand", "Reshape", "Squeeze", "Unsqueeze"})


class Terms(BackendTerms):
    """Each public method is a term."""

    def held_as(self, node: Node, i: int) -> str:
        """How 4.x holds input `i`: a `vector` has one axis, a `matrix` more, and an `input` gains one when fed."""
        return self._form(node.input(i), self._computed_forms)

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

    @cached_property
    def _computed_forms(self) -> dict[Value, str]:
        """Follows each computed scalar and vector through the graph. A constant is always a matrix."""
        forms = {value: "input" for value in self.context.model.graph.inputs if self._rank(value) < 2}
        for node in self.context.model.graph.nodes:
            results = [value for value in node.writes if self._rank(value) < 2]
            if results and node.reads and not self.context.is_folded(node):
                forms |= dict.fromkeys(results, self._form_of_result(node, forms))
        return forms

    def _form_of_result(self, node: Node, forms: dict[Value, str]) -> str:
        operands = node.reads if node.op in operators.BROADCASTING else node.reads[:1]
        drops_axes = self._rank(operands[0]) > self._rank(node.writes[0])
        if node.op in _SETS_SHAPE or drops_axes:
            return "vector"
        found = {self._form(value, forms) for value in operands}
        return next((form for form in ("matrix", "input") if form in found), "vector")

    @staticmethod
    def _form(value: Value | None, forms: dict[Value, str]) -> str:
        return forms.get(value, "matrix") if value else ""

    def _rank(self, value: Value) -> int:
        """Returns the rank, which is the same at all sizes. An unknown one counts as that of a matrix."""
        shape = self.context.shapes.type(value).shape
        return 2 if shape is None else len(shape)
