"""What all built-in terms share: their context, their lookup by name, and the facts about a value."""

from __future__ import annotations

from collections.abc import Container
from typing import Any, Protocol

from compatlint.model.graph import Node, Value
from compatlint.model.io.load import Model
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.model.types import dtype_name
from compatlint.predict.expression import StepBudget, UnknownError
from compatlint.predict.schema import MissingKernel
from compatlint.predict.watched_version import WatchedVersion


class Context(Protocol):
    """What a built-in term may use of the evaluation that it runs in. `Evaluation` implements it."""

    model: Model
    plan: SizePlan
    shapes: Shapes
    version: WatchedVersion
    missing_kernels: dict[str, list[MissingKernel]]
    budget: StepBudget
    has_read_sizes: bool

    @property
    def defined(self) -> Container[str]:
        """The names of the terms that rule files define."""

    @property
    def at_batch_one(self) -> Shapes:
        """The shapes when every dynamic first axis is 1."""

    def defined_term(self, node: Node | None, name: str, arguments: tuple[Any, ...]) -> Any:
        """Evaluates a term that a rule file defines."""

    def is_folded(self, node: Node | None) -> bool:
        """Whether the runtime turns this node into a constant."""


class BaseTerms:
    """The subject of a condition. `node` is None for the model as a whole, and for the producer of an input."""

    __slots__ = ("_context", "_node")

    def __init__(self, context: Context, node: Node | None) -> None:
        self._context, self._node = context, node

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        """Evaluates a term by name. One that a rule file defines takes precedence. Raises UnknownError."""
        if name in self._context.defined:
            return self._context.defined_term(self._node, name, arguments)
        try:
            return getattr(self, name)(*arguments)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
            raise UnknownError(f"`{name}` does not fit this node ({error})") from None

    def spend(self, steps: int) -> None:
        """Counts steps of work against the current rule."""
        self._context.budget.spend(steps)

    def _dims(self, value: Value | None) -> tuple[Any, ...]:
        shape = self._context.shapes.type(value).shape
        if shape is None:
            raise UnknownError(f"the rank of {value.name!r} is unknown" if value else "an input is missing")
        return shape

    def _sizes(self, value: Value | None) -> list[int]:
        self._note_sizes(value)
        shape = self._dims(value)
        if value and not all(isinstance(dim, int) for dim in shape):
            raise UnknownError(f"the size of {value.name!r} is unknown")
        return list(shape)

    def _note_sizes(self, value: Value | None) -> None:
        if value and not value.is_constant:
            self._context.has_read_sizes = True

    def _dtype(self, value: Value | None) -> str:
        known = self._context.shapes.type(value)
        if value and not known.known:
            raise UnknownError(f"the type of {value.name!r} is unknown")
        return "" if not value else dtype_name(known.dtype) if known.kind == "tensor" else known.kind

    def _dynamic(self, value: Value | None) -> list[int]:
        self._dims(value)
        return (value and self._context.plan.dynamic_axes(value)) or []


def has_declared_shape(value: Value) -> bool:
    """Whether the file gives at least a rank for a value, or the value is no tensor."""
    return value.declared.shape is not None or value.declared.kind != "tensor"
