"""Our sentences set commands and names between backticks. This writes such spans, and finds them for markup."""

from __future__ import annotations

import re
from collections.abc import Iterator

_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")


def code(text: str) -> str:
    """As in Markdown, the fence is longer than any run of backticks inside it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text.strip() else f"`{text}`"


def split(sentence: str) -> Iterator[tuple[str, bool]]:
    """Each piece without its fences, and whether it is code."""
    end = 0
    for span in _SPAN.finditer(sentence):
        yield sentence[end : span.start()], False
        yield span[2].strip(), True
        end = span.end()
    yield sentence[end:], False
