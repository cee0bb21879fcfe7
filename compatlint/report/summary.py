"""Summarises many results without overstating their evidence: what was not run is never called compatible."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from packaging.version import Version

from compatlint.naming import TargetName
from compatlint.results import Evidence, Fixed, Result, Verdict

DisplayVerdict = Verdict | Literal["not-run"]

WORST_FIRST: tuple[DisplayVerdict, ...] = ("unknown", "invalid", "incompatible", "not-run", "compatible")
WEAKEST_FIRST: tuple[Evidence, ...] = ("rules", "built", "executed")
_VERIFIED, _UNVERIFIED = "repaired and verified", "repaired but not verified"
_COPIED = "copied with no need for a repair"
_CLAIMS: dict[Evidence, str] = {"rules": "no known problems", "built": "builds", "executed": "works"}


def display_verdict(result: Result) -> DisplayVerdict:
    """Returns the verdict to display: "not-run" for a pass that rests on rules alone, otherwise the verdict."""
    return "not-run" if (result.verdict, result.evidence) == ("compatible", "rules") else result.verdict


def worst_first(results: Sequence[Result]) -> list[Result]:
    """Sorts results by their displayed verdict, worst first."""
    return sorted(results, key=lambda result: WORST_FIRST.index(display_verdict(result)))


def counts(results: Sequence[Result]) -> str:
    """Counts the results by verdict, as text. A fully repaired model is counted as repaired."""
    found = Counter(_repaired(result) or display_verdict(result) for result in results)
    words = {"not-run": "with no known problems (not run)"}
    order = (_VERIFIED, _UNVERIFIED, _COPIED, *reversed(WORST_FIRST))
    return ", ".join(f"{found[each]} {words.get(each, each)}" for each in order if found[each])


def _repaired(result: Result) -> str | None:
    fixed = result.fixed
    if not fixed or not fixed.path:
        return None
    return {"compatible": describe_repair(fixed), "unknown": "unknown"}.get(fixed.verdict)


def describe_repair(fixed: Fixed) -> str:
    """Describes a file that `--fix` wrote and that has no error left."""
    if not fixed.changes:
        return _COPIED
    return _VERIFIED if fixed.verified else _UNVERIFIED


def fallbacks(results: Sequence[Result]) -> dict[str, str]:
    """Maps each target that fell back to rules, although a probe was requested, to the reason."""
    return {result.target: result.fallback for result in results if result.fallback}


def fallback_warning(target: str, reason: str) -> str:
    """Returns the warning for a target that was checked by rules because its runtime was unavailable."""
    cause = reason.rstrip(". ")
    return f"{target} was checked by rules alone, which can miss faults: {cause}. `--probe always` makes this an error."


def version_summaries(results: Sequence[Result]) -> list[str]:
    """Says which versions one model passes on, for each runtime checked at three or more versions."""
    by_runtime: dict[str, list[tuple[Version, Result]]] = {}
    for result in results:
        target = TargetName.split(result.target)
        if target.version:
            by_runtime.setdefault(target.family, []).append((Version(target.version), result))
    return [
        f"{name}: {_versions_that_pass(sorted(rows, key=lambda row: row[0]))}"
        for name, rows in by_runtime.items()
        if sum(result.verdict in ("compatible", "incompatible") for _, result in rows) > 2
    ]


def _versions_that_pass(rows: list[tuple[Version, Result]]) -> str:
    """Describes the ranges of versions that pass, such as "works from 4.8".

    The wording follows the weakest evidence among the passes. An unknown verdict ends a range.
    """
    passes = [result for _, result in rows if result.verdict == "compatible"]
    if not passes:
        all_confirmed = all(any(error.status == "confirmed" for error in result.errors) for _, result in rows)
        return f"{'works' if all_confirmed else 'is known to work'} on none of these versions"
    runs = groupby(rows, lambda row: row[1].verdict == "compatible")
    spans = [[version for version, _ in run] for has_passed, run in runs if has_passed]
    words = [f"on {span[0]}" if len(span) == 1 else f"on {span[0]} to {span[-1]}" for span in spans]
    if rows[-1][1].verdict == "compatible":
        words[-1] = "on all of these versions" if len(passes) == len(rows) else f"from {spans[-1][0]}"
    weakest = min((result.evidence for result in passes), key=WEAKEST_FIRST.index)
    not_run = sum(result.evidence == "rules" for result in passes)
    claim = f"{_CLAIMS[weakest]} {' and '.join(words)}"
    if not_run == len(passes):
        return f"{claim} (not run)"
    return f"{claim} ({not_run} of them not run)" if not_run else claim
