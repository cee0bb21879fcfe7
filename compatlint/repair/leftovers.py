"""Says why `--fix` has left a finding, from what happened in the search."""

from __future__ import annotations

from dataclasses import replace

from compatlint.repair.advice import reasons
from compatlint.repair.errors import NeedsAssumptionError, NeedsSizesError
from compatlint.repair.plan import Refusal, Round
from compatlint.repair.search import Search
from compatlint.repair.state import State
from compatlint.results import Finding, Unfixed


def with_reason(finding: Finding, search: Search, best: State, last: Round) -> Finding:
    """Returns a finding of the best state with `unfixed` set. `last` is one more round of rewriting on that state."""
    if not finding.counts or finding.category in ("model", "coverage", "precision"):
        return finding  # accepted, or about what could be seen and not about a fault
    if finding.effect == "usage":
        return replace(finding, unfixed=reasons.FOR_THE_CALLER)
    unfixed = _reason(finding, search, best, last)
    # The search has shown that the rewrite does not help here, unless a flag would let it go on.
    is_available = bool(unfixed.flags) or unfixed.reason == "rolled-back"
    return replace(finding, fix=finding.fix if is_available else None, unfixed=unfixed)


def _reason(finding: Finding, search: Search, best: State, last: Round) -> Unfixed:
    """The most useful reason: a flag that would help, then what was tried, then why nothing could be."""
    place, known = best.place(finding), finding.unfixed
    if known and known.flags and not (search.allows_unsafe and known.flags == [reasons.UNSAFE_FLAG]):
        return known
    refusals, dead_ends = last.refusals.get((finding.rule, place), []), search.dead_ends.get(place, [])
    if flagged := _needs_flags(refusals + [each for end in dead_ends for each in end.refusals], search, best):
        return flagged
    if new_faults := [end for end in dead_ends if _kind(end.fault) != _kind(finding)]:
        return reasons.needs_operator(new_faults[0].rewrite, new_faults[0].fault)
    if tried := [step.rewrite for step in search.banned if step.place == place]:
        return reasons.rolled_back(tried)
    for refusal in refusals:
        if str(refusal.error) and not isinstance(refusal.error, NeedsAssumptionError):
            return reasons.not_applicable(refusal.rewrite, refusal.error, best.candidate.plan)
    if finding.fix and not any(refusal.rewrite == finding.fix for refusal in refusals):
        return reasons.rolled_back([finding.fix])
    return known if known and not known.flags else reasons.NO_REWRITE


def _kind(finding: Finding) -> tuple[str, str | None]:
    return finding.rule, finding.node.op if finding.node else None


def _needs_flags(refusals: list[Refusal], search: Search, best: State) -> Unfixed | None:
    plan = best.candidate.plan
    needs_sizes = any(isinstance(refusal.error, NeedsSizesError) for refusal in refusals)
    original = search.original  # only its plan knows which sizes the reference refused
    if needs_sizes and reasons.can_pin(plan) and (flags := reasons.shape_flags(original.plan, original.options)):
        return reasons.needs_flags(None, flags)
    for refusal in refusals:
        if isinstance(refusal.error, NeedsAssumptionError) and not search.allows_unsafe:
            return reasons.needs_flags(reasons.risk(refusal.rewrite, str(refusal.error)), [])
    return None
