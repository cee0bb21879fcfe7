"""Quotes the commands that reports suggest, for the shells of the system that compatlint runs on."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable

_BARE_ON_WINDOWS = re.compile(r"\w[\w@+=:./\\-]*|\.[\\/][\w@+=:./\\-]*|--[\w@+=:./\\-]*")


def quote(word: str) -> str:
    """Quotes one word of a command line for this system's shell.

    On Windows it uses the double quotes that cmd.exe and PowerShell both read.

    No spelling of `%NAME%`, `$name`, a backtick or a double quote suits both of them. Those are written for cmd.exe,
    which still expands a `%NAME%` that is set.
    """
    if sys.platform != "win32":
        return shlex.quote(word)
    if _BARE_ON_WINDOWS.fullmatch(word):
        return word
    # The program itself splits the line, and to it backslashes are special only before a quote.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def join(words: Iterable[str]) -> str:
    """Quotes the words of a command and joins them with spaces."""
    return " ".join(map(quote, words))
