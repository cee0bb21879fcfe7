"""Finds the first later version of a runtime on which the rules know no error in a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from compatlint.results import Finding
from compatlint.targets import Target


def first_clean_version(
    target: Target, errors: Sequence[Finding], predicted: Callable[[Target], Iterable[Finding]]
) -> Target | None:
    """Returns that version, which may be one of the runtime's successor. `predicted` applies a version's rules.

    Each of today's errors must be known to end. A version that has ended them all may have brought others.
    A version that some values may crash is passed over if a later one has mended that.
    """
    awaited = {error.fixed_in for error in errors}
    best, crashes = None, set[str]()
    for candidate in target.later_versions():
        awaited.discard(f"{candidate.backend.name}@{candidate.asked}")
        if best and (not crashes or candidate.backend is not best.backend):
            break
        if awaited:
            continue
        findings = _unless_an_error(predicted(candidate))
        if findings is not None and (not best or crashes - {finding.rule for finding in findings}):
            best, crashes = candidate, {finding.rule for finding in findings if finding.effect == "crash"}
    return best


def _unless_an_error(findings: Iterable[Finding]) -> list[Finding] | None:
    """Returns the findings, or None at the first error, which spares the rules the rest of the graph."""
    found = []
    for finding in findings:
        if finding.severity == "error":
            return None
        found.append(finding)
    return found
