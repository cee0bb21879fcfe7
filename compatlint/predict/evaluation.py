"""The state in which conditions are evaluated: one model, at one choice of sizes, for one version."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from packaging.version import Version

from compatlint.model.graph import Node, Value
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.builtin_terms import NodeTerms
from compatlint.predict.expression import Allowance, UnknownError
from compatlint.predict.schema import Gap, covers
from compatlint.predict.terms import Definitions

FOLDED = "folded"
_MAX_DEPTH = 24
_PLAIN = frozenset({int, str})
_Key = tuple[Node | None, str, tuple[Any, ...]]


class _TooDeepError(Exception):
    """Unwinds Python's stack, so that a term can follow a chain of any length."""

    def __init__(self, key: _Key) -> None:
        self.key = key


class WatchedVersion:
    """The target's version, with a note of what was asked of it, to tell whether another would answer the same."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self._answers: dict[str, bool] = {}
        self._was_revealed = False

    def is_in(self, specifier: str) -> bool:
        if specifier not in self._answers:
            self._answers[specifier] = covers(specifier, self._version)
        return self._answers[specifier]

    def reveal(self) -> Version:
        self._was_revealed = True
        return self._version

    def move_to(self, version: Version) -> bool:
        """Whether all that was worked out for the version before still holds."""
        holds = not self._was_revealed and all(covers(s, version) == answer for s, answer in self._answers.items())
        self._version, self._answers, self._was_revealed = version, self._answers if holds else {}, False
        return holds


class Evaluation:
    """Answers the terms of conditions, and remembers the answers of the defined ones."""

    def __init__(
        self, plan: SizePlan, shapes: Shapes, version: WatchedVersion, defined: Definitions, gaps: dict[str, list[Gap]]
    ) -> None:
        self.model, self.plan, self.shapes = plan.model, plan, shapes
        self.version, self.defined, self.gaps = version, defined, gaps
        self._answers: dict[_Key, Any] = {}
        self._depth = 0
        self._sized: set[_Key] = set()
        self.has_read_sizes = False  # while it is False, the other choices of sizes would answer the same
        self.allowance = Allowance()

    @property
    def static_values(self) -> set[Value]:
        return self.model.constness[0]

    @property
    def shape_values(self) -> set[Value]:
        return self.model.constness[1]

    @cached_property
    def at_batch_one(self) -> Shapes:
        dynamic = self.plan.dynamic_input_axes
        sizes = {n: [1, *shape[1:]] if (n, 0) in dynamic else shape for n, shape in self.shapes.sizes.items()}
        shapes = self.plan.at(sizes)
        return Shapes(self.model, sizes) if shapes.error else shapes

    def forget(self) -> None:
        self._answers.clear()
        self._sized.clear()

    def charge_to(self, allowance: Allowance) -> None:
        """Begins the work of one rule on one node."""
        allowance.top_up()
        self.allowance = allowance

    def subject(self, node: Node | None) -> NodeTerms:
        return NodeTerms(self, node)

    def is_folded(self, node: Node | None) -> bool:
        if node is None or FOLDED not in self.defined:
            return False
        try:
            return bool(self.defined_term(node, FOLDED, ()))
        except UnknownError:
            return False

    def defined_term(self, node: Node | None, name: str, arguments: tuple[Any, ...]) -> Any:
        key = node, name, self._frozen(arguments) if arguments else ()
        if key not in self._answers:
            if self._depth >= _MAX_DEPTH:
                raise _TooDeepError(key)
            (self._answer if self._depth else self._answer_deepest_first)(key)
        answer = self._answers[key]
        if key in self._sized:
            self.has_read_sizes = True
        if isinstance(answer, UnknownError):
            raise UnknownError(*answer.args)
        return answer

    def _frozen(self, items: Sequence[Any], depth: int = 0) -> tuple[Any, ...]:
        self.allowance.spend(len(items))
        if _PLAIN.issuperset(map(type, items)):
            return tuple(items)
        if depth > _MAX_DEPTH or not all(isinstance(item, list | Hashable) for item in items):
            raise UnknownError("a term cannot take this argument")
        return tuple(self._frozen(item, depth + 1) if isinstance(item, list) else item for item in items)

    def _answer(self, key: _Key) -> None:
        node, name, arguments = key
        parameters, body = self.defined[name]
        self.allowance.spend(1)
        self._depth += 1
        had_read_sizes, self.has_read_sizes = self.has_read_sizes, False
        try:
            variables = dict(zip(parameters, _thawed(arguments), strict=True)) if arguments else {}
            self._answers[key] = body(self.subject(node), variables)
        except UnknownError as unknown:
            self._answers[key] = UnknownError(*unknown.args)
        finally:
            self._depth -= 1
            if self.has_read_sizes:
                self._sized.add(key)
            self.has_read_sizes |= had_read_sizes

    def _answer_deepest_first(self, key: _Key) -> None:
        pending = {key: None}
        while pending:
            try:
                self._answer(next(reversed(pending)))
                pending.popitem()
            except _TooDeepError as deeper:
                if deeper.key in pending or len(pending) > len(self.model.nodes):
                    self._answers.update(dict.fromkeys(pending, UnknownError(f"`{key[1]}` never stops recurring")))
                    return
                pending[deeper.key] = None


class NeedsNodeError(Exception):
    """A condition asked for more than the operator."""


class OperatorEvaluation(Evaluation):
    """Decides what follows from a node's operator alone, and so holds for every node with that operator."""

    def subject(self, node: Node | None) -> NodeTerms:
        return _OperatorTerms(self, node)


class _OperatorTerms(NodeTerms):
    __slots__ = ()

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name == "inputs" and self.op() == "Constant":  # which can be half of a graph
            return []
        if name in self._context.defined or name in ("op", "op_type", "domain", "since", "before"):
            return super().term(name, arguments)
        raise NeedsNodeError


def _thawed(items: tuple[Any, ...]) -> list[Any]:
    return [_thawed(item) if isinstance(item, tuple) else item for item in items]
