"""Decides the verdict of a check, and the exit status that follows from the verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from compatlint.results import SEVERITIES, Finding, Fixed, Result, Verdict

PASSED, FAILED, UNDECIDED = 0, 1, 2
_DECIDED = ("compatible", "incompatible")
_OF_A_RUNTIME = ("runtime", "missing-operator", "unpredicted", "nonstandard")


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


def open_warnings(fixed: Fixed) -> list[Finding]:
    """Returns the warnings that a repair may fail on its target, unless a run of it there gave the right values."""
    if not fixed.changes or (fixed.measured and fixed.measured.error is not None):
        return []
    warnings = (f for f in fixed.remaining if f.counts and f.severity == "warning" and f.category in _OF_A_RUNTIME)
    return [warning for warning in warnings if warning.effect not in ("usage", "policy")]


def _decide_repair(fixed: Fixed) -> Fixed:
    """A repair is our own work, so it is not called compatible while we warn that it may be wrong."""
    if fixed.verdict == "invalid" or (fixed.verdict == "unknown" and fixed.unfinished):
        return fixed
    verdict = decide(fixed.remaining, fixed.unfinished).verdict
    if verdict == "compatible" and open_warnings(fixed):
        verdict = "unknown"
    return replace(fixed, verdict=verdict, verified=fixed.verified and verdict == "compatible")


def redecided(result: Result) -> Result:
    """Returns the result with its verdicts decided again, after a repair, or after findings have been accepted."""
    if result.verdict == "incompatible":
        verdict, reason = decide(result.findings, result.unfinished)
        result = replace(result, verdict=verdict, error=reason)
    return replace(result, fixed=result.fixed and _decide_repair(result.fixed))


def with_model_faults(result: Result, faults: Sequence[Finding], unfinished: Sequence[str] = ()) -> Result:
    """Adds errors that hold on every target and that no repair removes, and decides the verdicts again.

    `unfinished` says why the search for such errors did not complete. A result that is undecided stays so.
    """
    if not faults and not unfinished:
        return result
    result = replace(result, findings=[*faults, *result.findings], unfinished=[*result.unfinished, *unfinished])
    if result.verdict in _DECIDED:
        verdict, reason = decide(result.findings, result.unfinished)
        result = replace(result, verdict=verdict, error=reason)
    if fixed := result.fixed:
        fixed = replace(fixed, remaining=[*faults, *fixed.remaining], unfinished=[*fixed.unfinished, *unfinished])
        result = replace(result, fixed=_decide_repair(fixed))
    return result


def with_ok(result: Result, fail_on: str) -> Result:
    """Returns the result with `ok` set. It comes last, once nothing else will change the findings."""
    return replace(result, ok=_status(result, fail_on) == PASSED)


def exit_status(results: Iterable[Result], fail_on: str) -> int:
    """Returns the status of a run, which is the worst of its results'."""
    return max((_status(result, fail_on) for result in results), default=PASSED)


def _status(result: Result, fail_on: str) -> int:
    """Where `--fix` wrote a model, that model is what counts."""
    if (result.fixed or result).verdict == "unknown":
        return UNDECIDED
    failing = () if fail_on == "never" else SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    return FAILED if any(f.counts and f.severity in failing for f in result.outstanding) else PASSED
