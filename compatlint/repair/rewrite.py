"""What a rewrite is, and how to find one. Nothing here imports onnx-ir, which a plain check has no use for."""

from __future__ import annotations

import importlib
import logging
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from compatlint.repair import rewrites

if TYPE_CHECKING:
    from compatlint.model.graph import Node, Value
    from compatlint.model.io.load import Model
    from compatlint.repair.editor.context import Operand, RewriteContext
    from compatlint.repair.editor.graph_editor import GraphEditor

_log = logging.getLogger(__name__)
Replacement = Callable[["RewriteContext"], "Operand | Sequence[Operand]"]


class NotApplicableError(Exception):
    """The rewrite cannot keep this node's meaning. Nothing has been changed.

    The message, if any, completes "does not apply because".
    """


class NeedsSizesError(NotApplicableError):
    """The rewrite would apply if the model's open sizes were fixed."""

    def __init__(self) -> None:
        super().__init__("it needs a size that the model leaves open")


class NeedsAssumptionError(NotApplicableError):
    """The rewrite would apply with --unsafe-fixes. The message completes "assumes that"."""


def require(condition: object, otherwise: str = "") -> None:
    """`otherwise` completes "does not apply because", as in "its window has more than 81 elements"."""
    if not condition:
        raise NotApplicableError(otherwise)


def product(dims: Sequence[int | None]) -> int | None:
    """The size of axes that are merged; open if any of them is."""
    return None if None in dims else math.prod(dims)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Rewrite:
    """`apply` changes the draft for a finding at `node`, or raises NotApplicableError."""

    summary: str
    apply: Callable[[GraphEditor, Any], None]
    suits: Callable[[Node | None, set[Value]], bool]  # a quick look, given the values that are static
    unsafe: bool = False  # changes precision or the model's interface
    whole_model: bool = False
    otherwise: str | None = None  # a costlier rewrite with the same effect, for where this one is not exact
    suits_model: Callable[[Model], bool] = lambda _: True  # whether a report should offer it


def _summary(function: Callable[..., Any]) -> str:
    return (function.__doc__ or "").strip().splitlines()[0]


def replaces(
    ops: str | Collection[str], *, unsafe: bool = False, otherwise: str | None = None
) -> Callable[[Replacement], Rewrite]:
    """Makes a rewrite of a function that returns the new values for a node's outputs."""
    names = ops.split() if isinstance(ops, str) else ops

    def decorate(function: Replacement) -> Rewrite:
        return Rewrite(
            _summary(function),
            lambda editor, node: editor.replace(node, function),
            lambda node, _: node is not None and node.op in names,
            unsafe,
            otherwise=otherwise,
        )

    return decorate


def changes_model(
    *, unsafe: bool = False, suits: Callable[[Model], bool] = lambda _: True
) -> Callable[[Callable[[GraphEditor], None]], Rewrite]:
    def decorate(function: Callable[[GraphEditor], None]) -> Rewrite:
        return Rewrite(
            _summary(function),
            lambda editor, _: function(editor),
            lambda *_: True,
            unsafe,
            whole_model=True,
            suits_model=suits,
        )

    return decorate


@cache
def find_rewrite(name: str) -> Rewrite:
    return importlib.import_module(f"{rewrites.__name__}.{name.replace('-', '_')}").rewrite


def with_alternatives(names: Iterable[str]) -> list[str]:
    following = {name: find_rewrite(name).otherwise for name in names}
    return [each for name, other in following.items() for each in (name, *with_alternatives([other] if other else []))]


@contextmanager
def unforeseen_forms() -> Iterator[None]:
    """A node that trips a rewrite up is one that it cannot rewrite, and no reason to lose the whole report."""
    try:
        yield
    except (ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        _log.debug("a rewrite failed", exc_info=True)
        raise NotApplicableError(f"it does not know this form of the node ({error})") from error
