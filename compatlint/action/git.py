"""Asks git what an event changed, and fetches the models that Git LFS has left as pointers."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from compatlint import interrupt
from compatlint.discovery import relative
from compatlint.model.io.file_types import is_lfs_pointer


def _git(*arguments: str) -> str | None:
    """Runs git and returns its output, or None if it fails."""
    try:
        done = subprocess.run(
            ["git", *arguments], capture_output=True, check=False, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"}
        )
    except OSError:
        return None
    interrupt.raise_if_stopped("git", done.returncode)
    return None if done.returncode else os.fsdecode(done.stdout)


def _base_of(event: dict[str, Any]) -> str | None:
    pull_request = event.get("pull_request")
    if not pull_request:
        return event.get("before") or event.get("merge_group", {}).get("base_sha")
    # The commit object names its parents even where a shallow checkout lacks them.
    header = (_git("cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
    parents = re.findall(r"^parent (\w+)$", header, re.M)
    return parents[0] if parents[1:] == [pull_request["head"]["sha"]] else pull_request["base"]["sha"]


def changed_files(event: dict[str, Any]) -> list[str] | None:
    """Lists the files that an event changed or deleted. Returns None if there is no base to compare with."""
    base = _base_of(event)
    if not base or not re.fullmatch(r"[0-9a-f]{40,64}", base) or not base.strip("0"):
        return None
    if _git("cat-file", "-e", f"{base}^{{commit}}") is None:
        _git("fetch", "--quiet", "--no-tags", "--depth=1", "origin", base)
    listing = _git("diff", "--name-only", "--no-renames", "--relative", "-z", base, "HEAD", "--")
    return None if listing is None else [name for name in listing.split("\0") if name]


def is_pointer(file: Path) -> bool:
    """Returns whether a file is a Git LFS pointer."""
    return file.is_file() and file.stat().st_size < 1024 and is_lfs_pointer(file.read_bytes())


def pull_pointers(files: Iterable[Path]) -> None:
    """Downloads the files that are still Git LFS pointers. If that fails, the check reports the pointer."""
    if pointers := list(filter(is_pointer, files)):
        # --include takes comma-separated patterns, so special characters are replaced by a wildcard.
        patterns = (re.sub(r"[,\[\]\\!# ]", "?", Path(relative(file)).as_posix()) for file in pointers)
        _git("lfs", "pull", f"--include={','.join(patterns)}", "--exclude=")
