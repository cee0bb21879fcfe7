"""Finds the targets that cannot share one repair, because the rewrites for one of them break another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from compatlint.repair.search import Search
from compatlint.repair.state import State
from compatlint.results import Finding, Result


@dataclass(frozen=True)
class Conflict:
    """The rewrites for the targets in `repaired` cause errors of these `rules` on the targets in `broken`."""

    repaired: list[str]
    broken: list[str]
    rules: list[str]


def conflict_in(origin: State, state: State) -> Conflict | None:
    """Returns the conflict if a checked state has errors on some target that rewrites for the others brought in."""
    if len(origin.findings) == 1 or not origin.results:
        return None
    names = [result.target for result in origin.results]
    added = {name: errors for k, name in enumerate(names) if (errors := _added_errors(origin, state, k))}
    if not added:
        return None
    others = [name for name, faulty in zip(names, origin.faulty, strict=True) if faulty and {name} != added.keys()]
    rules = dict.fromkeys(error.rule for errors in added.values() for error in errors)
    return Conflict(others, list(added), list(rules)) if others else None


def conflict_behind(joint: Search, failing: Sequence[int], search_alone: Callable[[int], State]) -> Conflict | None:
    """Repairs each target that the joint repair left failing on its own. If that works, the others were in its way."""
    before: Sequence[Result] = joint.origin.results or []
    for index in failing:
        alone = search_alone(index)
        if alone.results and not any(alone.failing):
            results = joint.checker.check(alone.candidate.reference)
            checked = State(alone.candidate, [r.findings for r in results], alone.steps, alone.lineage, results=results)
            if found := conflict_in(joint.origin, checked):
                return Conflict([before[index].target], found.broken, found.rules)
    return None


def _added_errors(origin: State, state: State, target: int) -> list[Finding]:
    """An error is added if the target had none where a rewrite wrote its node. FP16's can show anywhere downstream."""
    known = [finding for finding in origin.findings[target] if _is_error(finding)]
    places, had_precision = {origin.place(f) for f in known}, any(f.category == "precision" for f in known)

    def is_added(error: Finding) -> bool:
        if not known or (error.category == "precision" and not had_precision):
            return True
        history = state.history(error)
        return bool(history) and history[0].place not in places and bool(history[0].place)

    return [finding for finding in state.findings[target] if _is_error(finding) and is_added(finding)]


def _is_error(finding: Finding) -> bool:
    return finding.counts and finding.severity == "error"
