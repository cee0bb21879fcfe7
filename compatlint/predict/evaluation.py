"""The state in which conditions are evaluated: one model, at one choice of sizes, for one version."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from compatlint.model.graph import Node
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.backend_terms import BackendTerm, BackendTerms
from compatlint.predict.builtin_terms.node import NodeTerms
from compatlint.predict.expression import StepBudget, UnknownError
from compatlint.predict.schema import MissingKernel
from compatlint.predict.terms import Definitions
from compatlint.predict.watched_version import EVERY_RANGE, RangeSet, WatchedVersion

FOLDED = "folded"
_MAX_DEPTH = 24
_PLAIN = frozenset({int, str})
_Key = tuple[Node | None, str, tuple[Any, ...]]
# A defined term's value or its UnknownError, whether it has read sizes, and the version ranges that it consulted.
_Answer = tuple[Any, bool, RangeSet]
FoldedNodes = dict[Node, tuple[bool, RangeSet]]  # the answers of `folded` that screening found, and what they consulted


class _TooDeepError(Exception):
    """Unwinds Python's stack, so that a term can follow a chain of any length."""

    def __init__(self, key: _Key) -> None:
        self.key = key


class Evaluation:
    """Evaluates terms for one model at one choice of sizes, and caches the answers of the defined ones."""

    def __init__(
        self,
        plan: SizePlan,
        shapes: Shapes,
        version: WatchedVersion,
        defined: Definitions,
        missing_kernels: dict[str, list[MissingKernel]],
        folded_at_every_size: FoldedNodes | None = None,
    ) -> None:
        self.folded_at_every_size = {} if folded_at_every_size is None else folded_at_every_size
        self.model, self.plan, self.shapes = plan.model, plan, shapes
        self.version, self.defined, self.missing_kernels = version, defined, missing_kernels
        self._answers: dict[_Key, _Answer] = {}
        self._backend: BackendTerms | None = None
        self._depth = 0
        self.has_read_sizes = False  # while it is False, the other choices of sizes would answer the same
        self.budget = StepBudget()

    @cached_property
    def at_batch_one(self) -> Shapes:
        """The shapes when every dynamic first axis is 1, as importers that fold shapes assume."""
        dynamic = self.plan.dynamic_input_axes
        sizes = {n: [1, *shape[1:]] if (n, 0) in dynamic else shape for n, shape in self.shapes.sizes.items()}
        shapes = self.shapes if sizes == self.shapes.sizes else self.plan.at(sizes)
        return Shapes(self.model, sizes) if shapes.error else shapes

    def forget(self, changed: RangeSet) -> None:
        """Drops the answers that depend on one of these version ranges."""
        self._answers = {key: answer for key, answer in self._answers.items() if not answer[2] & changed}

    def charge_to(self, budget: StepBudget) -> None:
        """Begins the work of one rule on one node."""
        budget.top_up()
        self.budget = budget

    def subject(self, node: Node | None) -> NodeTerms:
        """Returns a node, or for None the model, as a condition sees it."""
        return NodeTerms(self, node)

    def is_folded(self, node: Node | None) -> bool:
        """Whether the runtime's `folded` term says that the importer turns this node into a constant."""
        if node is None or FOLDED not in self.defined:
            return False
        if shared := self.folded_at_every_size.get(node):
            self.version.consulted |= shared[1]
            return shared[0]
        try:
            return bool(self.defined_term(node, FOLDED, ()))
        except UnknownError:
            return False

    def defined_term(self, node: Node | None, name: str, arguments: tuple[Any, ...]) -> Any:
        """Evaluates a term that a rule file defines. Raises UnknownError."""
        key = node, name, self._frozen(arguments) if arguments else ()
        if (answer := self._answers.get(key)) is None:
            if self._depth >= _MAX_DEPTH:
                raise _TooDeepError(key)
            try:
                answer = self._answer(key)
            except _TooDeepError as deeper:
                if self._depth:
                    raise
                answer = self._answer_deepest_first(key, deeper.key)
        value, has_read_sizes, consulted = answer
        self.has_read_sizes |= has_read_sizes
        self.version.consulted |= consulted
        if isinstance(value, UnknownError):
            raise UnknownError(*value.args)
        return value

    def backend_term(self, node: Node | None, term: BackendTerm, arguments: list[Any]) -> Any:
        """Evaluates a term that the runtime's back end computes. Raises UnknownError."""
        self._backend = self._backend or term.owner(self)
        try:
            return term.method(self._backend, node, *arguments)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
            raise UnknownError(f"`{term.method.__name__}` does not fit this model ({error})") from None

    def _frozen(self, items: Sequence[Any], depth: int = 0) -> tuple[Any, ...]:
        self.budget.spend(len(items))
        if _PLAIN.issuperset(map(type, items)):
            return tuple(items)
        if depth > _MAX_DEPTH or not all(isinstance(item, list | Hashable) for item in items):
            raise UnknownError("a term cannot take this argument")
        return tuple(self._frozen(item, depth + 1) if isinstance(item, list) else item for item in items)

    def _answer(self, key: _Key) -> _Answer:
        node, name, arguments = key
        parameters, body = self.defined[name]
        self.budget.spend(1)
        self._depth += 1
        version = self.version
        had_read_sizes, had_consulted = self.has_read_sizes, version.consulted
        self.has_read_sizes, version.consulted = False, 0
        try:
            variables = dict(zip(parameters, _thawed(arguments), strict=True)) if arguments else {}
            try:
                if isinstance(body, BackendTerm):
                    value = self.backend_term(node, body, list(variables.values()))
                else:
                    value = body(self.subject(node), variables)
            except UnknownError as unknown:
                value = UnknownError(*unknown.args)
            answer = self._answers[key] = value, self.has_read_sizes, version.consulted
            return answer
        finally:
            self._depth -= 1
            self.has_read_sizes |= had_read_sizes
            version.consulted |= had_consulted

    def _answer_deepest_first(self, key: _Key, deepest: _Key) -> _Answer:
        """Answers a term whose recursion was cut off at `deepest`, working back from there."""
        pending = dict.fromkeys([key, deepest])
        while pending:
            try:
                self._answer(next(reversed(pending)))
                pending.popitem()
            except _TooDeepError as deeper:
                if deeper.key in pending or len(pending) > len(self.model.nodes):
                    endless = UnknownError(f"`{key[1]}` never stops recurring")
                    self._answers.update(dict.fromkeys(pending, (endless, self.has_read_sizes, EVERY_RANGE)))
                    break
                pending[deeper.key] = None
        return self._answers[key]


def _thawed(items: tuple[Any, ...]) -> list[Any]:
    return [_thawed(item) if isinstance(item, tuple) else item for item in items]
