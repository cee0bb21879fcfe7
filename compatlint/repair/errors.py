"""The ways in which a rewrite declines a node."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)


class NotApplicableError(Exception):
    """The rewrite cannot keep this node's meaning. Nothing has been changed.

    The message completes "does not apply because". Without one, the rewrite is meant for other forms of the operator.
    """


class NeedsSizesError(NotApplicableError):
    """The rewrite needs a static size where the model has a dynamic dimension."""

    def __init__(self) -> None:
        super().__init__("it needs a static size where the model has a dynamic one")


class NeedsAssumptionError(NotApplicableError):
    """The rewrite would apply with --unsafe-fixes. The message, if any, completes "assumes that"."""


def require(condition: object, otherwise: str = "") -> None:
    """Declines the node unless the condition holds.

    `otherwise` completes "does not apply because", as in "its window has more than 81 elements".
    """
    if not condition:
        raise NotApplicableError(otherwise)


@contextmanager
def declining_on_error() -> Iterator[None]:
    """Turns a rewrite's crash on an unusual node into NotApplicableError, so that the report is not lost."""
    try:
        yield
    except (ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        _log.debug("a rewrite failed", exc_info=True)
        raise NotApplicableError(f"it does not know this form of the node ({error})") from error
