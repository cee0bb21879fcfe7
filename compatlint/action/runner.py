"""Reads a step's inputs from the GitHub Actions runner, and writes its outputs."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from compatlint.report import console
from compatlint.report.wording import plain


def get_input(name: str, default: str = "") -> str:
    """Returns an input of the Action, or `default` if it is empty."""
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip() or default


def event() -> dict[str, Any]:
    """Returns the payload of the event that triggered the workflow, or an empty dict."""
    path = Path(os.environ.get("GITHUB_EVENT_PATH", ""))
    return json.loads(path.read_bytes()) if path.is_file() else {}


def set_outputs(outputs: Mapping[str, object]) -> None:
    """Sets outputs of the current step."""
    lines = (f"{name}={' '.join(str(value).splitlines())}\n" for name, value in outputs.items())
    _append("GITHUB_OUTPUT", "".join(lines))


def add_summary(markdown: str) -> None:
    """Appends Markdown to the job summary."""
    _append("GITHUB_STEP_SUMMARY", markdown)


def warn(message: str) -> None:
    """Shows a warning on the step."""
    console.show(f"::warning title=compatlint::{plain(message).replace('%', '%25')}\n")


def _append(variable: str, text: str) -> None:
    if file := os.environ.get(variable):
        with Path(file).open("a", encoding="utf-8") as out:
            out.write(text)
