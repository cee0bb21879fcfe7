"""Draws the README's picture from a real run: `python -m tools.screenshot`."""

import io
import os
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

import compatlint
from compatlint.report import render

MODEL, TARGET, WIDTH = "models/silently-wrong.onnx", "opencv@4.10", 112

if __name__ == "__main__":
    os.chdir(Path(__file__).parent.parent)
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text(f"$ compatlint {MODEL} --target {TARGET}"))
    console.print(Text.from_ansi(render("text", compatlint.check(MODEL, TARGET, probe="always"))))
    picture = console.export_svg(title="compatlint", theme=MONOKAI, unique_id="report")
    # Rich links to a web font; a local monospace one does as well.
    start, end = picture.index("@font-face"), picture.index(".report-matrix")
    Path("docs/report.svg").write_text(picture[:start] + picture[end:], encoding="utf-8")
