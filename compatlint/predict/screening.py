"""Rules out a condition for a whole class of nodes at once, so that a large graph is not tested node by node.

A condition is evaluated on one node of the class, with only the terms that are equal throughout the class. If it is
false without asking for any other term, it is false for every node of the class.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from onnx import SparseTensorProto

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes
from compatlint.predict.backend_terms import BackendTerm
from compatlint.predict.builtin_terms.node import NodeTerms
from compatlint.predict.evaluation import Evaluation

OPERATOR_TERMS = frozenset({"op", "op_type", "domain", "since", "before"})
"""Equal for all nodes with one operator."""
SIGNATURE_TERMS = OPERATOR_TERMS | {
    "opset", "standard", "calls_function", "n_in", "n_out", "inputs", "given", "blank", "has", "attr", "unknown_attrs",
    "axis", "literal", "initializer", "sparse", "dtype", "rank",
}  # fmt: skip
"""Equal for all nodes with one `signature`."""


class NeedsNodeError(Exception):
    """A condition asked for a term that differs within the class."""


def signature(node: Node, shapes: Shapes) -> Hashable:
    """Returns a key that is equal for nodes with the same operator, attributes and kinds of input."""
    if node.bodies:
        return node
    if node.op == "Constant" and not node.inputs:  # its tensor is left out, since each one differs
        return node.op, node.opset, len(node.outputs), *[attribute.name for attribute in node.proto.attribute]
    key: list[Hashable] = [node.settings]
    for value in filter(None, node.inputs):
        dtype, shape, kind, _ = shapes.type(value)
        is_sparse = isinstance(value.tensor, SparseTensorProto)
        key += dtype, kind, None if shape is None else len(shape), value.is_constant, value.tensor is None, is_sparse
    return tuple(key)


class _Screen(Evaluation):
    def backend_term(self, node: Node | None, term: BackendTerm, arguments: list[Any]) -> Any:
        raise NeedsNodeError


class OperatorEvaluation(_Screen):
    """Decides what follows from a node's operator alone."""

    def subject(self, node: Node | None) -> NodeTerms:
        """Returns a subject that raises NeedsNodeError for a built-in term outside OPERATOR_TERMS."""
        return _OperatorTerms(self, node)


class SignatureEvaluation(_Screen):
    """Decides what follows from a node's signature alone."""

    def subject(self, node: Node | None) -> NodeTerms:
        """Returns a subject that raises NeedsNodeError for a built-in term outside SIGNATURE_TERMS."""
        return _SignatureTerms(self, node)


class _OperatorTerms(NodeTerms):
    __slots__ = ()

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name == "inputs" and self.op() == "Constant":  # which can be half of a graph
            return []
        if name in OPERATOR_TERMS or name in self._context.defined:
            return super().term(name, arguments)
        raise NeedsNodeError


class _SignatureTerms(NodeTerms):
    __slots__ = ()

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        reads_a_constants_tensor = name in ("attr", "axis") and self.op() == "Constant"
        if (name in SIGNATURE_TERMS and not reads_a_constants_tensor) or name in self._context.defined:
            return super().term(name, arguments)
        raise NeedsNodeError
