"""The state in which conditions are evaluated: one model, at one choice of sizes, for one version."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from packaging.version import Version

from compatlint.model.graph import Node, Value
from compatlint.model.shapes import Shapes
from compatlint.model.sizes import SizePlan
from compatlint.predict.expression import Allowance, UnknownError
from compatlint.predict.glossary import Definitions
from compatlint.predict.schema import Gap
from compatlint.predict.vocabulary import NodeTerms

FOLDED = "folded"
_MAX_DEPTH = 24
_Key = tuple[Node | None, str, tuple[Any, ...]]


class _TooDeepError(Exception):
    """Unwinds Python's stack, so that a term can follow a chain of any length."""

    def __init__(self, key: _Key) -> None:
        self.key = key


class Evaluation:
    """Answers the terms of conditions, and remembers the answers of the defined ones."""

    def __init__(
        self, plan: SizePlan, shapes: Shapes, version: Version, defined: Definitions, gaps: dict[str, list[Gap]]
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
        open_axes = self.plan.open_axes
        sizes = {n: [1, *shape[1:]] if (n, 0) in open_axes else shape for n, shape in self.shapes.sizes.items()}
        shapes = self.plan.at(sizes)
        return Shapes(self.model, sizes) if shapes.error else shapes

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
            self._answers[key] = body(self.subject(node), dict(zip(parameters, _thawed(arguments), strict=True)))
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


def _thawed(items: tuple[Any, ...]) -> list[Any]:
    return [_thawed(item) if isinstance(item, tuple) else item for item in items]
