"""Decides the verdict of a check, and the exit status that follows from the verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from compatlint.results import SEVERITIES, Finding, Result, Verdict

PASSED, FAILED, UNDECIDED = 0, 1, 2


class Decision(NamedTuple):
    """A verdict, and for `unknown` the reason."""

    verdict: Verdict
    reason: str | None = None


def decide(findings: Iterable[Finding], unfinished: Sequence[str] = (), *, is_blocked: bool = False) -> Decision:
    """Returns the verdict on what a check found and on what it left undone.

    `unfinished` has a reason for each step that was requested and did not complete. Such a check never passes: it is
    `unknown`, unless an error that counts already stands. With `is_blocked` the runtime that the user required could
    not be had, and then the rules' errors decide nothing either.
    """
    errors = [finding for finding in findings if finding.severity == "error" and finding.status != "refuted"]
    if unfinished and (is_blocked or not any(finding.counts for finding in errors)):
        return Decision("unknown", unfinished[0])
    return Decision("incompatible" if errors else "compatible")


def redecided(result: Result) -> Result:
    """Returns the result with its verdicts decided again, after more of its findings have been accepted."""
    if result.verdict == "incompatible":
        verdict, reason = decide(result.findings, result.unfinished)
        result = replace(result, verdict=verdict, error=reason)
    if result.fixed and result.fixed.verdict == "incompatible":
        verdict, _ = decide(result.fixed.remaining, result.fixed.unfinished)
        result = replace(result, fixed=replace(result.fixed, verdict=verdict))
    return result


def exit_status(results: Iterable[Result], fail_on: str) -> int:
    """Returns the status of a run. Where `--fix` wrote a model, that model is what counts."""
    failing = () if fail_on == "never" else SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    status = PASSED
    for result in results:
        if (result.fixed or result).verdict == "unknown":
            return UNDECIDED
        left = result.fixed.remaining if result.fixed and result.fixed.path else result.findings
        if any(finding.counts and finding.severity in failing for finding in left):
            status = FAILED
    return status
