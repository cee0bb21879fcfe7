"""Decides the verdict of a check, and the exit status that follows from the verdicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from compatlint.results import SEVERITIES, Finding, Fixed, NextStep, Result, Verdict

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


def _decide_repair(fixed: Fixed) -> Fixed:
    if fixed.verdict not in _DECIDED:
        return fixed
    verdict = decide(fixed.remaining, fixed.unfinished).verdict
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


def concluded(result: Result, fail_on: str) -> Result:
    """Returns the final result, with `ok` set. It comes last, once nothing else will change or accept a finding."""
    result = _with_open_warnings(result)
    return replace(result, ok=_status(result, fail_on) == PASSED)


def _with_open_warnings(result: Result) -> Result:
    """A repair is our own work, so it does not pass while we warn that it may be wrong."""
    warnings = _open_warnings(result)
    if not warnings or _status(result, "error") != PASSED:
        return result
    rules = ", ".join(dict.fromkeys(warning.rule for warning in warnings))
    reason = f"the repair may compute wrong values on {result.target} ({rules}), where they were not compared"
    text = (
        f"Compare the repair's outputs on {result.target} with ONNX Runtime's, since they may be wrong there. "
        f"If they agree, accept {rules} with an ignore in the config."
    )
    result = replace(result, next=[NextStep(kind="manual", text=text), *result.next])
    if fixed := result.fixed:
        return replace(result, fixed=replace(fixed, verdict="unknown", verified=False, unfinished=[reason]))
    return replace(result, verdict="unknown", error=reason, unfinished=[reason])


def _open_warnings(result: Result) -> list[Finding]:
    """Returns the warnings that a repair may compute wrong values on a target where its values were not compared.

    Any other fault that a warning predicts would show itself when the model is first loaded or run.
    """
    measured = (result.fixed or result).measured
    if not result.rewrites or (measured and measured.error is not None):
        return []
    warnings = (f for f in result.outstanding if f.counts and f.severity == "warning")
    return [warning for warning in warnings if warning.effect == "wrong" and warning.category in _OF_A_RUNTIME]


def exit_status(results: Iterable[Result], fail_on: str) -> int:
    """Returns the status of a run, which is the worst of its results'."""
    return max((_status(result, fail_on) for result in results), default=PASSED)


def _status(result: Result, fail_on: str) -> int:
    """Where `--fix` wrote a model, that model is what counts."""
    if (result.fixed or result).verdict == "unknown":
        return UNDECIDED
    failing = () if fail_on == "never" else SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    return FAILED if any(f.counts and f.severity in failing for f in result.outstanding) else PASSED
