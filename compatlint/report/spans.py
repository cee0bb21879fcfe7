"""Writes and parses the backtick code spans that messages use for commands and names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from compatlint.results import Result

_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_QUOTED = re.compile(r"""(?<!\w)(['"])(?:(?!\1).)*\1(?!\w)""")  # a name in a message, or a word of a command


def code(text: str) -> str:
    """Wraps text in a Markdown code span, with a fence longer than any run of backticks inside it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text.strip() else f"`{text}`"


def names_with_backticks(results: Iterable[Result]) -> list[str]:
    """Returns the names of files, inputs and nodes that hold a backtick, longest first, for `split`."""
    names: set[str] = set()
    for result in results:
        names.update((result.model, *(name for sizes in result.shapes for name in sizes)))
        names.update(finding.node.name for finding in result.findings if finding.node)
    return sorted((name for name in names if "`" in name and name.strip("`")), key=len, reverse=True)


def split(sentence: str, names: Sequence[str] = ()) -> Iterator[tuple[str, bool]]:
    """Splits a sentence at its code spans. Yields each piece without its fences, and whether it is code.

    A backtick inside quotes, or inside one of `names`, is part of a name, and neither opens nor closes a span.
    """
    masked, end = sentence, 0
    for name in names:
        masked = masked.replace(name, "_" * len(name))
    masked = _QUOTED.sub(lambda quoted: quoted[0].replace("`", "_"), masked)
    for span in _SPAN.finditer(masked):
        yield sentence[end : span.start()], False
        yield sentence[span.start(2) : span.end(2)].strip(), True
        end = span.end()
    yield sentence[end:], False
