"""Sums up many results, and claims no more than their evidence: what was not run is never called compatible."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from packaging.version import Version

from compatlint.naming import TargetName
from compatlint.results import Evidence, Result, Verdict

Standing = Verdict | Literal["not-run"]

WORST_FIRST: tuple[Standing, ...] = ("unknown", "invalid", "incompatible", "not-run", "compatible")
WEAKEST_FIRST: tuple[Evidence, ...] = ("rules", "built", "executed")
_VERIFIED, _UNVERIFIED = "repaired and verified", "repaired but not verified"
_CLAIMS: dict[Evidence, str] = {"rules": "no known problems", "built": "builds", "executed": "works"}


def standing(result: Result) -> Standing:
    """The verdict, with a pass on rules alone set apart."""
    return "not-run" if (result.verdict, result.evidence) == ("compatible", "rules") else result.verdict


def worst_first(results: Sequence[Result]) -> list[Result]:
    return sorted(results, key=lambda result: WORST_FIRST.index(standing(result)))


def counts(results: Sequence[Result]) -> str:
    """A model that was repaired counts as its repair does."""
    found = Counter(_repaired(result) or standing(result) for result in results)
    words = {"not-run": "with no known problems (not run)"}
    order = (_VERIFIED, _UNVERIFIED, *reversed(WORST_FIRST))
    return ", ".join(f"{found[each]} {words.get(each, each)}" for each in order if found[each])


def _repaired(result: Result) -> str | None:
    if not result.fixed or not result.fixed.path or result.fixed.verdict != "compatible":
        return None
    return _VERIFIED if result.fixed.verified else _UNVERIFIED


def fallbacks(results: Sequence[Result]) -> dict[str, str]:
    """The targets whose probe was wanted and could not be had, each with the reason."""
    return {result.target: result.fallback for result in results if result.fallback}


def fallback_warning(target: str, reason: str = "") -> str:
    cause = f": {reason.rstrip('. ')}" if reason else ""
    return f"{target} was not run, and rules alone can miss faults{cause}. `--probe always` makes this an error."


def version_summaries(results: Sequence[Result]) -> list[str]:
    """For one model checked on three or more versions of a runtime: which of them it passes on."""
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
    """The weakest evidence among the passes sets the claim. A version that was not settled ends a span."""
    passes = [result for _, result in rows if result.verdict == "compatible"]
    if not passes:
        is_seen = all(any(error.status == "confirmed" for error in result.errors) for _, result in rows)
        return f"{'works' if is_seen else 'is known to work'} on none of these versions"
    runs = groupby(rows, lambda row: row[1].verdict == "compatible")
    spans = [[version for version, _ in run] for has_passed, run in runs if has_passed]
    words = [f"on {span[0]}" if len(span) == 1 else f"on {span[0]} to {span[-1]}" for span in spans]
    if rows[-1][1].verdict == "compatible":
        words[-1] = "on all of these versions" if len(passes) == len(rows) else f"from {spans[-1][0]}"
    weakest = min((result.evidence for result in passes), key=WEAKEST_FIRST.index)
    not_run = sum(result.evidence == "rules" for result in passes)
    caveat = " (not run)" if not_run == len(passes) else f" ({not_run} of them not run)" * bool(not_run)
    return f"{_CLAIMS[weakest]} {' and '.join(words)}{caveat}"
