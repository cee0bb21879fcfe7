"""Runs the commands of the guides, and writes their output into the pages: `python -m tools.guides`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
GUIDES = sorted((ROOT / "docs" / "guides").glob("*.md"))
_BLOCK = re.compile(r"^```(console|toml)\n(.*?)^```", re.S | re.M)
_COMMAND = re.compile(r"^\$ (.*)", re.M)


def with_fresh_output(page: str, folder: Path) -> str:
    """Follows a guide in an empty folder, and returns its text with the output that each command gave.

    A `console` block holds commands and their output, and a `toml` block is the project's config.
    """
    shutil.copytree(ROOT / "models", folder / "models", ignore=shutil.ignore_patterns("*.fixed.onnx"))

    def follow(block: re.Match[str]) -> str:
        language, text = block.groups()
        if language == "toml":
            (folder / "compatlint.toml").write_text(text, encoding="utf-8")
            return block[0]
        return "```console\n" + "".join(_transcript(command, folder) for command in _COMMAND.findall(text)) + "```"

    return _BLOCK.sub(follow, page)


def _transcript(command: str, folder: Path) -> str:
    program, *arguments = shlex.split(command)
    if program == "cp":
        shutil.copy(*(folder / name for name in arguments))
        return f"$ {command}\n"
    environment = os.environ | {"COLUMNS": "112", "NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-m", program, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    if done.returncode > 1:
        raise RuntimeError(f"`{command}` exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return f"$ {command}\n{done.stdout}"


if __name__ == "__main__":
    for guide in GUIDES:
        with tempfile.TemporaryDirectory() as scratch:
            guide.write_text(with_fresh_output(guide.read_text(encoding="utf-8"), Path(scratch)), encoding="utf-8")
