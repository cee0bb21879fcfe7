"""GitHub Actions annotations: one for each cause, worst first, up to GitHub's limit for a step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from compatlint.plural import count
from compatlint.report import summary, wording
from compatlint.report.causes import groups
from compatlint.report.wording import plain
from compatlint.results import Result

_PER_LEVEL = 10
_MAX_MESSAGE = 4000
_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


@dataclass(frozen=True)
class _Annotation:
    level: str
    title: str
    lines: list[str]
    file: str | None = None
    line: int = 1  # without one, the annotation does not appear beside the file

    def __str__(self) -> str:
        place = {"file": self.file, "line": str(self.line)} if self.file else {}
        properties = ",".join(f"{k}={_property(plain(v))}" for k, v in {**place, "title": self.title}.items())
        message = _data("\n".join(map(plain, self.lines)))[:_MAX_MESSAGE]
        return f"::{self.level} {properties}::{message}"


def render(results: Sequence[Result], verbose: bool) -> str:
    """Returns the workflow commands that create the annotations, followed by a summary line."""
    annotations = [
        _Annotation("warning", f"compatlint did not run {target}", [summary.fallback_warning(target, reason)])
        for target, reason in summary.fallbacks(results).items()
    ]
    annotations += [annotation for result in results for annotation in _annotations(result)]
    lines: list[str] = []
    for level in _LEVELS.values():
        same = [annotation for annotation in annotations if annotation.level == level]
        if len(same) > _PER_LEVEL:
            rest = same[_PER_LEVEL - 1 :]
            listing = [f"{len(rest)} more; the full report has them all.", *(a.lines[0] for a in rest)]
            same = [*same[: _PER_LEVEL - 1], _Annotation(level, "compatlint", listing)]
        lines += map(str, same)
    return "\n".join([*lines, f"Checked {wording.tally(results)}."]) + "\n"


def _annotations(result: Result) -> Iterator[_Annotation]:
    # The log shows the message alone, so each one repeats the model and the rule.
    subject, path = f"{result.model} on {result.target}", wording.repository_path(result.model)
    if result.error:
        yield _Annotation("error", f"compatlint: {result.target}", [f"{subject}: {result.error}"], path)
    for group in groups(result.findings):
        first = group.first
        lines = [f"{subject}: [{first.rule}] {first.message}"]
        if group.nodes:
            lines.append(f"at {count(len(group.nodes), 'node')}: {wording.node_list(group.nodes, 5)}")
        lines += [f"{label}: {text}" for label, text in group.details(with_command=True)]
        file, line = wording.source_in_repository(first.node) or (path, 1)
        yield _Annotation(_LEVELS[first.severity], f"{first.rule} ({result.target})", lines, file, line)


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
