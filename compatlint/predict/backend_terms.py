"""The terms that a back end computes in Python, where a condition would need a pass over the whole graph.

They are the public methods of the class `Terms` in the package `backends/NAME/terms`. Each takes the node first.
"""

from __future__ import annotations

import importlib.util
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from compatlint.model.shapes.inference import Shapes
from compatlint.predict.builtin_terms.base import Context
from compatlint.resources import BACKENDS


class BackendTerms:
    """The base of a back end's terms. One instance serves one model at one choice of sizes, so it can cache a pass."""

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def shapes(self) -> Shapes:
        """The shapes at the sizes being checked. A term that reads them is asked again at the other sizes."""
        self.context.has_read_sizes = True
        return self.context.shapes


@dataclass(frozen=True)
class BackendTerm:
    """One such term. Its method's docstring and annotations serve as those of a built-in term do."""

    owner: type[BackendTerms]
    method: Callable[..., Any]

    @property
    def parameters(self) -> list[str]:
        """The names of the arguments that a condition passes."""
        return list(inspect.signature(self.method).parameters)[2:]


@cache
def backend_terms(runtime: str) -> dict[str, BackendTerm]:
    """Imports a runtime's terms; empty if it has none."""
    file = BACKENDS / runtime / "terms" / "__init__.py"
    if not file.is_file():
        return {}
    # In a checkout `backends` lies beside the package, so it cannot be imported by name.
    spec = importlib.util.spec_from_file_location(f"compatlint_terms_{runtime}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {name: BackendTerm(module.Terms, method) for name, method in vars(module.Terms).items() if name[0] != "_"}
