"""Finds Python interpreters on this machine."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from packaging.specifiers import SpecifierSet

_MINORS = range(14, 7, -1)


def python_in(environment: Path) -> Path:
    """Returns the path of the interpreter in a virtual or conda environment."""
    if sys.platform != "win32":
        return environment / "bin" / "python"
    conda = environment / "python.exe"
    return conda if conda.exists() else environment / "Scripts" / "python.exe"


def active_pythons() -> list[Path]:
    """Returns the activated environments' interpreters, which are not ours under pipx, uvx or pre-commit."""
    folders = [Path(value) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if (value := os.environ.get(name))]
    return [python_in(f) for f in folders if python_in(f).exists() and f.resolve() != Path(sys.prefix).resolve()]


def candidates(wanted: str) -> Iterator[tuple[str, str]]:
    """Yields each Python version in the range `wanted` with its interpreter, in order of preference.

    Our own comes first, then the others on this machine. Versions that are not installed come last, with the version in
    place of an interpreter, for uv to find or download.
    """
    ours = sys.version_info.minor
    minors = [minor for minor in dict.fromkeys([ours, *_MINORS]) if SpecifierSet(wanted).contains(f"3.{minor}")]
    absent = []
    for minor in minors:
        if python := sys.executable if minor == ours else next(filter(_starts, _installed(minor)), None):
            yield f"3.{minor}", str(python)
        else:
            absent.append(f"3.{minor}")
    yield from ((version, version) for version in absent)


def _installed(minor: int) -> Iterator[Path]:
    if on_path := shutil.which(f"python3.{minor}"):
        yield Path(on_path)
    # uv sees only the version that pyenv has selected.
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from map(python_in, sorted(pyenv.glob(f"versions/3.{minor}.*"), reverse=True))
    if tool_cache := os.environ.get("RUNNER_TOOL_CACHE"):
        yield from map(python_in, sorted(Path(tool_cache).glob(f"Python/3.{minor}.*/*/"), reverse=True))


def _starts(python: Path) -> bool:
    """Returns whether an interpreter runs. A pyenv shim can be on PATH for a version that is not selected."""
    try:
        return subprocess.run([python, "-c", ""], capture_output=True, timeout=30, check=False).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
