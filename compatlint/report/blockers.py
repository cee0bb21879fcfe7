"""Says at the top of a long report why a model cannot be repaired, and which version may take it."""

from __future__ import annotations

from compatlint.plural import count
from compatlint.report.causes import groups
from compatlint.report.wording import truncate
from compatlint.results import Finding, Result

_FEW_CAUSES = 3  # a report with no more than these shows as much at a glance
_MAX_MESSAGE = 100


def labelled(result: Result) -> list[tuple[str, str]]:
    """Returns the errors that `--fix` left and that no flag would help with, and the advice on a later version."""
    remaining = result.fixed.remaining if result.fixed else []
    blocking = groups(filter(_is_blocking, remaining), by_remedy=False)
    if not blocking or len(groups(remaining, by_remedy=False)) <= _FEW_CAUSES:
        return []
    blocking.sort(key=lambda group: group.first.category != "missing-operator")
    causes = [truncate(group.first.message, _MAX_MESSAGE) for group in blocking[:_FEW_CAUSES]]
    if more := len(blocking) - len(causes):
        causes.append(f"and {count(more, 'more cause')}")
    upgrades = [
        ("instead", f"{step.text} It was not run, so check it first.") for step in result.next if step.kind == "upgrade"
    ]
    return [("no fix", "; ".join(causes)), *upgrades]


def _is_blocking(finding: Finding) -> bool:
    return finding.severity == "error" and not (finding.unfixed and finding.unfixed.flags)
