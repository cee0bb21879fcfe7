"""Rules out a condition for a whole class of nodes at once, so that a large graph is not tested node by node.

A condition is evaluated on one node of the class, with only the terms that are equal throughout the class. If it is
false without asking for any other term, it is false for every node of the class.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from compatlint.budget import checkpoint
from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes
from compatlint.predict.backend_terms import BackendTerm
from compatlint.predict.builtin_terms.node import NodeTerms
from compatlint.predict.evaluation import FOLDED, Evaluation
from compatlint.predict.expression import StepBudget, TooMuchWorkError, UnknownError
from compatlint.predict.watched_version import RangeSet

OPERATOR_TERMS = frozenset({"op", "op_type", "domain", "since", "before", "exporter"})
"""Equal for all nodes with one operator."""
SIGNATURE_TERMS = OPERATOR_TERMS | {
    "opset", "standard", "calls_function", "n_in", "n_out", "inputs", "given", "blank", "has", "attr", "unknown_attrs",
    "axis", "literal", "initializer", "sparse", "dtype", "rank", "out_dtype", "out_rank", "graph_output",
}  # fmt: skip
"""Equal for all nodes with one `signature`."""

_numbered: WeakKeyDictionary[Shapes, dict[Node, int]] = WeakKeyDictionary()


class NeedsNodeError(Exception):
    """A condition asked for a term that differs within the class."""


def signature(node: Node, shapes: Shapes) -> Hashable:
    """Returns a key that is equal for nodes with the same operator, attributes and kinds of input and output."""
    if node.bodies:
        return node
    key: list[object] = [node.graph.owner is None]
    if node.op == "Constant" and not node.inputs:  # its tensor is left out, since each one differs
        key += node.op, node.opset, tuple(map(bool, node.outputs)), *[each.name for each in node.proto.attribute]
    else:
        key.append(node.settings)
    for value in node.reads:
        dtype, shape, kind, _ = shapes.type(value)
        key += dtype, kind, None if shape is None else len(shape), value.is_constant, type(value.tensor)
    for value in node.writes:
        dtype, shape, kind, _ = shapes.type(value)
        key += dtype, kind, None if shape is None else len(shape), value.is_output
    return tuple(key)


def _signature_numbers(shapes: Shapes) -> dict[Node, int]:
    """Numbers the signatures of a model's nodes, once for all the targets and versions that are asked about it."""
    if shapes not in _numbered:
        numbers: dict[Hashable, int] = {}
        _numbered[shapes] = {n: numbers.setdefault(signature(n, shapes), len(numbers)) for n in shapes.model.nodes}
    return _numbered[shapes]


class _Screen(Evaluation):
    def backend_term(self, node: Node | None, term: BackendTerm, arguments: list[Any]) -> Any:
        raise NeedsNodeError


class OperatorEvaluation(_Screen):
    """Decides what follows from a node's operator alone."""

    def subject(self, node: Node | None) -> NodeTerms:
        """Returns a subject that raises NeedsNodeError for a built-in term outside OPERATOR_TERMS."""
        return _OperatorTerms(self, node)


class SignatureEvaluation(_Screen):
    """Decides what follows from a node's class: its signature, and which of its inputs the runtime folds.

    `exact` evaluates single nodes, at the sizes that the signatures are taken from.
    """

    def __init__(self, exact: Evaluation) -> None:
        super().__init__(exact.plan, exact.shapes, exact.version, exact.defined, exact.missing_kernels)
        self._exact = exact
        self._classes: Mapping[Node, Hashable] | None = None
        self._consulted: RangeSet = 0  # for the classes

    def classes(self) -> Mapping[Node, Hashable]:
        """Returns a key for the class of each node. A node whose class would change with the sizes has none."""
        if self._classes is None:
            signatures = _signature_numbers(self.shapes) if self.plan.ranks_agree else {}
            callers = self.version.consulted
            self._classes = self._split_by_folding(signatures) if FOLDED in self.defined else signatures
            self.version.consulted = callers
        return self._classes

    def forget(self, changed: RangeSet) -> None:
        """Drops the classes too, if they depend on one of these version ranges."""
        super().forget(changed)
        if self._consulted & changed:
            self._classes, self._consulted = None, 0
            self._exact.folded_at_every_size.clear()

    def _split_by_folding(self, signatures: Mapping[Node, int]) -> dict[Node, Hashable]:
        """Goes down the graph, and on the way answers `folded` once for each class, since nearly every rule asks it."""
        exact, version, budget = self._exact, self.version, StepBudget()
        classes: dict[Node, Hashable] = {}
        answers: dict[Hashable, tuple[bool, RangeSet] | None] = {}
        for node, number in signatures.items():
            if not node.reads:
                classes[node] = number
                continue
            checkpoint()
            exact.charge_to(budget)
            exact.has_read_sizes, version.consulted = False, 0
            try:
                key = number, *[value.is_constant or exact.is_folded(value.producer) for value in node.reads]
            except TooMuchWorkError:
                continue
            if exact.has_read_sizes:
                continue
            if key not in answers:
                answers[key] = self._folded_throughout(node, budget)
            if answer := answers[key]:
                exact.folded_at_every_size[node] = answer[0], answer[1] | version.consulted
            classes[node] = key
            self._consulted |= version.consulted
        return classes

    def _folded_throughout(self, node: Node, budget: StepBudget) -> tuple[bool, RangeSet] | None:
        """Whether the node's whole class is folded, and what that depends on. None if the class does not decide it."""
        self.charge_to(budget)
        try:
            return bool(self.defined_term(node, FOLDED, ())), self.version.consulted
        except (NeedsNodeError, TooMuchWorkError, UnknownError):
            return None

    def is_folded(self, node: Node | None) -> bool:
        """Whether the producer of an input is folded, which is a part of the class."""
        return self._exact.is_folded(node)

    def subject(self, node: Node | None) -> NodeTerms:
        """Returns a subject that raises NeedsNodeError for a built-in term that differs within the class."""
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
        has_no_parent = name == "parent" and self._node and not self._node.graph.owner
        is_shared = name == "const" or has_no_parent or (name in SIGNATURE_TERMS and not reads_a_constants_tensor)
        if is_shared or name in self._context.defined:
            return super().term(name, arguments)
        raise NeedsNodeError
