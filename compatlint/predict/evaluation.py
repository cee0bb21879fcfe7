"""The state in which conditions are evaluated: one model, at one choice of sizes, for one version."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from packaging.version import Version

from compatlint.model.constness import static_values
from compatlint.model.graph import Node, Value
from compatlint.model.shapes import Shapes
from compatlint.model.sizes import SizePlan
from compatlint.predict.expression import Compiled, UnknownError
from compatlint.predict.vocabulary import NodeTerms

FOLDED = "folded"
_MAX_DEPTH = 24
_Key = tuple[Node | None, str, tuple[Any, ...]]


class _TooDeepError(Exception):
    """Unwinds Python's stack, so that a term can follow a chain of any length."""

    def __init__(self, key: _Key) -> None:
        self.key = key


class Evaluation:
    def __init__(
        self, plan: SizePlan, shapes: Shapes, version: Version, defined: dict[str, tuple[list[str], Compiled]]
    ) -> None:
        self.model, self.plan, self.shapes, self.version, self.defined = (
            plan.model,
            plan,
            shapes,
            version,
            defined,
        )
        self._answers: dict[_Key, Any] = {}
        self._depth = 0

    @cached_property
    def _constness(self) -> tuple[set[Value], set[Value]]:
        return static_values(self.model.nodes)

    @property
    def static_values(self) -> set[Value]:
        return self._constness[0]

    @property
    def shape_values(self) -> set[Value]:
        return self._constness[1]

    @cached_property
    def at_batch_one(self) -> Shapes:
        open_axes = self.plan.open_axes
        sizes = {n: [1, *shape[1:]] if (n, 0) in open_axes else shape for n, shape in self.shapes.sizes.items()}
        return next((shapes for shapes in self.plan.tried if shapes.sizes == sizes), None) or Shapes(self.model, sizes)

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
        key = node, name, tuple(tuple(a) if isinstance(a, list) else a for a in arguments)
        if key not in self._answers:
            if self._depth >= _MAX_DEPTH:
                raise _TooDeepError(key)
            (self._answer if self._depth else self._answer_deepest_first)(key)
        answer = self._answers[key]
        if isinstance(answer, UnknownError):
            raise UnknownError(*answer.args)
        return answer

    def _answer(self, key: _Key) -> None:
        node, name, arguments = key
        parameters, body = self.defined[name]
        values = (list(a) if isinstance(a, tuple) else a for a in arguments)
        self._depth += 1
        try:
            self._answers[key] = body(self.subject(node), dict(zip(parameters, values, strict=True)))
        except UnknownError as unknown:
            self._answers[key] = UnknownError(*unknown.args)
        finally:
            self._depth -= 1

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
