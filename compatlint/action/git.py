"""Asks git what an event changed and what a file was before, and fetches what Git LFS has left as pointers."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from compatlint import interrupt
from compatlint.action import runner
from compatlint.config import repository_of
from compatlint.discovery import relative
from compatlint.model.io.file_types import is_lfs_pointer


class GitError(Exception):
    """git is missing, or a command failed. The message is git's own."""


def _git(*arguments: str, into: IO[bytes] | None = None, given: bytes = b"") -> str:
    """Runs git and returns its output, unless that goes `into` a file. Raises GitError."""
    try:
        with _trusting_the_checkout() as (flags, variables):
            done = subprocess.run(
                ["git", *flags, *arguments],
                input=given,
                stdout=into or subprocess.PIPE,
                stderr=subprocess.PIPE,
                check=False,
                env=os.environ | variables | {"GIT_TERMINAL_PROMPT": "0"},
            )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None
    interrupt.raise_if_stopped("git", done.returncode)
    if done.returncode:
        raise GitError(os.fsdecode(done.stderr).strip().partition("\n")[0] or f"git {arguments[0]} failed")
    return os.fsdecode(done.stdout or b"")


@contextmanager
def _trusting_the_checkout() -> Iterator[tuple[list[str], dict[str, str]]]:
    """Yields the flags and variables with which git accepts the checkout, which in a container job is another user's.

    Before 2.38, as in Ubuntu 22.04, git takes `safe.directory` only from a user's config file, so it gets one of those.
    """
    checkout = (repository_of(Path.cwd()) or Path.cwd()).as_posix()
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git", "config")  # noqa: PTH111
    directory, included = (json.dumps(path, ensure_ascii=False) for path in (checkout, usual.as_posix()))
    with tempfile.TemporaryDirectory(prefix="compatlint-git-") as folder:
        Path(folder, "git").mkdir()
        Path(folder, "git", "config").write_bytes(
            os.fsencode(f"[include]\npath={included}\n[safe]\ndirectory={directory}\n")
        )
        yield ["-c", f"safe.directory={checkout}"], {"XDG_CONFIG_HOME": folder}


def _base_of(event: dict[str, Any]) -> str | None:
    pull_request = event.get("pull_request")
    if not pull_request:
        return event.get("before") or event.get("merge_group", {}).get("base_sha")
    # The commit object names its parents even where a shallow checkout lacks them.
    header = _git("cat-file", "commit", "HEAD").partition("\n\n")[0]
    parents = re.findall(r"^parent (\w+)$", header, re.M)
    return parents[0] if parents[1:] == [pull_request["head"]["sha"]] else pull_request["base"]["sha"]


def base_commit(event: dict[str, Any]) -> str | None:
    """Returns the commit that an event is compared with, fetching it if need be. None if it has none."""
    base = _base_of(event)
    if not base or not re.fullmatch(r"[0-9a-f]{40,64}", base) or not base.strip("0"):
        return None
    if _git("cat-file", "--batch-check", given=f"{base}\n".encode()).split()[1] != "commit":
        _git("fetch", "--quiet", "--no-tags", "--depth=1", "origin", base)
    return base


def changed_files(base: str) -> list[str]:
    """Lists the files that were changed or deleted since a commit."""
    listing = _git("diff", "--name-only", "--no-renames", "--relative", "-z", base, "HEAD", "--")
    return [name for name in listing.split("\0") if name]


def copy_from(commit: str, file: str, destination: Path) -> bool:
    """Writes a file as a commit has it, with its contents from Git LFS. Returns False if the commit lacks it."""
    name = Path(file).as_posix()
    entry = _git("--literal-pathspecs", "ls-tree", commit, "--", name).split()
    if not entry or not entry[0].startswith("100"):  # not a regular file
        return False
    destination.parent.mkdir(parents=True, exist_ok=True)
    with destination.open("wb") as out:
        _git("cat-file", "blob", entry[2], into=out)
    if is_pointer(destination):
        pointer = destination.read_bytes()
        with destination.open("wb") as out:
            _git("lfs", "smudge", "--", name, into=out, given=pointer)
    return True


def is_pointer(file: Path) -> bool:
    """Returns whether a file is a Git LFS pointer."""
    return file.is_file() and file.stat().st_size < 1024 and is_lfs_pointer(file.read_bytes())


def pull_pointers(files: Iterable[Path]) -> None:
    """Downloads the files that are still Git LFS pointers. If that fails, the check then reports each pointer."""
    if pointers := list(filter(is_pointer, files)):
        # --include takes comma-separated patterns, so special characters are replaced by a wildcard.
        patterns = (re.sub(r"[,\[\]\\!# ]", "?", Path(relative(file)).as_posix()) for file in pointers)
        try:
            _git("lfs", "pull", f"--include={','.join(patterns)}", "--exclude=")
        except GitError as error:
            runner.warn(f"Git LFS files were not downloaded: {error}")
