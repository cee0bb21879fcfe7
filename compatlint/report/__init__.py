"""Turns results into text. Each format is a module with `render(results, verbose) -> str`."""

from __future__ import annotations

import importlib
from collections.abc import Sequence

from compatlint.results import Result

FORMATS = ("text", "json", "github", "sarif", "markdown", "html")


def render(name: str, results: Sequence[Result], *, verbose: bool = False) -> str:
    return importlib.import_module(f"{__name__}.{name}").render(results, verbose)
