"""Turns results into text. Each format is a module with a `render` function, and reads only what it is handed."""

from __future__ import annotations

import importlib
from collections.abc import Sequence

from compatlint.report.context import ReportContext
from compatlint.results import Result

FORMATS = ("text", "json", "github", "sarif", "markdown", "html")
_FORMATS_WITH_CONTEXT = ("sarif", "html")


def render(name: str, results: Sequence[Result], *, verbose: bool = False, context: ReportContext | None = None) -> str:
    """Renders the results in the format called `name`, which is one of FORMATS."""
    module = importlib.import_module(f"{__name__}.{name}")
    if name in _FORMATS_WITH_CONTEXT:
        return module.render(results, verbose, context or ReportContext())
    return module.render(results, verbose)
