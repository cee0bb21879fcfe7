"""Writes and parses the backtick code spans that messages use for commands and names."""

from __future__ import annotations

import re
from collections.abc import Iterator

_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")


def code(text: str) -> str:
    """Wraps text in a Markdown code span, with a fence longer than any run of backticks inside it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text.strip() else f"`{text}`"


def split(sentence: str) -> Iterator[tuple[str, bool]]:
    """Splits a sentence at its code spans. Yields each piece without its fences, and whether it is code."""
    end = 0
    for span in _SPAN.finditer(sentence):
        yield sentence[end : span.start()], False
        yield span[2].strip(), True
        end = span.end()
    yield sentence[end:], False
