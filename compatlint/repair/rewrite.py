"""Defines a rewrite, and finds one by name. Nothing here imports onnx-ir, which a plain check does not need."""

from __future__ import annotations

import importlib
import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from compatlint.model.graph import Node, Value
from compatlint.repair.editor.context import Operand, Replacement, RewriteContext
from compatlint.repair.editor.facts import ModelFacts, NodeFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.errors import NeedsAssumptionError, NeedsSizesError, NotApplicableError, require

__all__ = [
    "NeedsAssumptionError",
    "NeedsSizesError",
    "NotApplicableError",
    "Preconditions",
    "Replacement",
    "Rewrite",
    "changes_model",
    "changes_nodes",
    "find_rewrite",
    "product",
    "replaces",
    "require",
    "with_alternatives",
]

Preconditions = Callable[[NodeFacts], None]
# Operator names, as a set or separated by spaces, or a quick test of a node that is given the model's static values.
Pattern = str | frozenset[str] | Callable[[Node, set[Value]], bool]


@dataclass(frozen=True)
class Rewrite:
    """One way to change a model, made by `replaces`, `changes_nodes` or `changes_model`.

    `suits` is a quick test of the node's kind. `check` runs the preconditions alone, and returns the assumptions that
    they make. `apply` runs the same preconditions and then edits the model. Both raise NotApplicableError to decline.
    """

    description: str
    suits: Callable[[Node | None, set[Value]], bool]
    check: Callable[[ModelFacts, Any], list[str]]
    apply: Callable[[GraphEditor, Any], None]
    unsafe: bool = False  # changes precision or the model's interface
    whole_model: bool = False
    otherwise: str | None = None  # a costlier rewrite with the same effect, for where this one is not exact
    cheaper: str | None = None  # one that gives a smaller model where it applies, and that the search tries first

    @property
    def summary(self) -> str:
        """The one sentence that reports show."""
        return self.description.partition("\n")[0]


def replaces(
    pattern: Pattern,
    *,
    requires: Preconditions = lambda _: None,
    unsafe: bool = False,
    otherwise: str | None = None,
    cheaper: str | None = None,
) -> Callable[[Replacement], Rewrite]:
    """Makes a rewrite of a function that returns the new values for a node's outputs."""

    def decorate(function: Replacement) -> Rewrite:
        def replacement(ctx: RewriteContext) -> Operand | Sequence[Operand]:
            requires(ctx)
            return function(ctx)

        def apply(editor: GraphEditor, node: Node) -> None:
            editor.replace(node, replacement)

        return Rewrite(
            _description(function), _matcher(pattern), _checker(requires), apply, unsafe, False, otherwise, cheaper
        )

    return decorate


def changes_nodes(
    pattern: Pattern, *, requires: Preconditions = lambda _: None, unsafe: bool = False
) -> Callable[[Callable[[GraphEditor, Node], None]], Rewrite]:
    """Makes a rewrite of a function that starts at the node of a finding, and replaces nodes around it."""
    check = _checker(requires)

    def decorate(function: Callable[[GraphEditor, Node], None]) -> Rewrite:
        def apply(editor: GraphEditor, node: Node) -> None:
            check(editor, node)  # the replacements that follow record their own assumptions
            function(editor, node)

        return Rewrite(_description(function), _matcher(pattern), check, apply, unsafe)

    return decorate


def changes_model(
    pattern: Pattern | None = None, *, requires: Callable[[ModelFacts], None], unsafe: bool = False
) -> Callable[[Callable[[GraphEditor], None]], Rewrite]:
    """Makes a rewrite of a function that changes the model as a whole. Without a pattern it suits any finding."""

    def check(facts: ModelFacts, _: object) -> list[str]:
        requires(facts)
        return []

    def decorate(function: Callable[[GraphEditor], None]) -> Rewrite:
        def apply(editor: GraphEditor, _: object) -> None:
            requires(editor)
            function(editor)

        suits = _matcher(pattern) if pattern else lambda *_: True
        return Rewrite(_description(function), suits, check, apply, unsafe, whole_model=True)

    return decorate


def _description(function: Callable[..., Any]) -> str:
    return inspect.getdoc(function) or ""


def _matcher(pattern: Pattern) -> Callable[[Node | None, set[Value]], bool]:
    if isinstance(pattern, str | frozenset):
        names = set(pattern.split()) if isinstance(pattern, str) else pattern
        return lambda node, _: node is not None and node.op in names
    return lambda node, static: node is not None and pattern(node, static)


def _checker(requires: Preconditions) -> Callable[[ModelFacts, Node], list[str]]:
    def check(facts: ModelFacts, node: Node) -> list[str]:
        ctx = NodeFacts(facts, node)
        requires(ctx)
        return ctx.assumptions

    return check


def product(dims: Sequence[int | None]) -> int | None:
    """Returns the size of axes that are merged into one, or None if any of them is dynamic."""
    return None if None in dims else math.prod(dims)  # type: ignore[arg-type]


@cache
def find_rewrite(name: str) -> Rewrite:
    """Imports and returns the rewrite that rules call `name`."""
    return importlib.import_module(f"{__package__}.rewrites.{name.replace('-', '_')}").rewrite


def with_alternatives(names: Iterable[str]) -> list[str]:
    """Returns the names, each followed by the rewrites that it falls back on."""
    following = {name: find_rewrite(name).otherwise for name in names}
    return [each for name, other in following.items() for each in (name, *with_alternatives([other] if other else []))]
