"""`--fix` as the pipeline sees it: results go in, a file is written, and the results come out with `fixed` set."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from onnx_ir.serde import SerdeError

from compatlint.budget import Budget
from compatlint.errors import UnreadableModelError
from compatlint.model.graph import Node
from compatlint.model.io.load import load
from compatlint.model.provenance import Provenance, digest_of, read_provenance
from compatlint.naming import TargetName
from compatlint.plural import count
from compatlint.progress import Progress
from compatlint.reference.reference import Reference
from compatlint.repair.advice import reasons
from compatlint.repair.advice.cut import Cut, advise_cut
from compatlint.repair.candidate import Checker
from compatlint.repair.conflicts import Conflict, conflict_behind, conflict_in
from compatlint.repair.cost import cost_of, measure_latency
from compatlint.repair.delivery import Delivery
from compatlint.repair.leftovers import with_reason
from compatlint.repair.plan import Round, Step, describe_assumptions
from compatlint.repair.rewrite import find_rewrite
from compatlint.repair.search import Search
from compatlint.repair.state import State
from compatlint.repair.verify import Verification
from compatlint.results import Cost, Finding, Fixed, Result
from compatlint.settings import repair_settings
from compatlint.targets import find_backend

_LISTED_PINS = 4


@dataclass(frozen=True)
class Leads:
    """What might repair the faults that are left: further flags, a cut, or one file for each target."""

    flags: list[str] = field(default_factory=list)
    is_certain: bool = False  # a rewrite is known to wait for the flags
    cut: Cut | None = None
    conflict: Conflict | None = None


class TargetsChecker(Checker, Protocol):
    """A checker that can be narrowed to one of its targets."""

    def only(self, index: int) -> Checker:
        """Returns the checker for that target alone."""

    def time_runs(self, index: int, reference: Reference, runs: int) -> list[float]:
        """Runs a model repeatedly on that target, and returns the time of each run, or none if it is not timed."""


def repair(
    original: Reference,
    results: list[Result],
    checker: TargetsChecker,
    delivery: Delivery,
    budget: Budget,
    progress: Progress,
) -> tuple[list[Result], Leads]:
    """Searches for a repair and writes it. Returns the results with `fixed` set, and leads on what is left."""
    unsafe, ends = delivery.settings.unsafe, original.options.outputs
    search = Search(original, results, checker, unsafe, budget, progress)
    try:
        best = search.run()
    except SerdeError:
        raise UnreadableModelError("it is too damaged to be rewritten; export it again") from None
    if conflict := conflict_in(search.origin, best):
        best = search.origin
    is_copied = delivery.settings.is_artifact or (delivery.settings.is_for_one_target and not any(best.failing))
    is_written = best is not search.origin or bool(ends) or is_copied
    if not is_written and not best.faults and not search.notes:
        note = "There is nothing to fix, so nothing was written."
        return [replace(result, notes=[*result.notes, note]) for result in results], Leads()
    last, _ = search.round_at(best, best.faults if search.budget.left > 0 else [])
    written, notes = None, list(search.notes)
    # Measured first, because the repair may replace the original's file.
    costs = [_costs(search, best, checker, index) for index in range(len(results)) if is_written]
    if is_written:
        record, was_compared = _provenance(search, best, delivery), not best.verification.gap
        written, remarks = delivery.deliver(best.candidate.plan.model, record, was_compared=was_compared)
        notes += remarks
        results = [replace(result, rewrites=dict(record.rewrites)) for result in results]
    fixed = [_outcome(search, best, last, index, written, notes) for index in range(len(results))]
    if written:
        size = load(written).size
        fixed = [
            replace(each, cost_before=before, cost_after=replace(after, size=size))
            for each, (before, after) in zip(fixed, costs, strict=True)
        ]
    if len(results) > 1 and not conflict:
        conflict = conflict_behind(
            search,
            [index for index, each in enumerate(fixed) if any(map(_was_undone, each.remaining))],
            lambda index: Search(original, [results[index]], checker.only(index), unsafe, budget, progress).run(),
        )
    if conflict:
        fixed = [
            _with_conflict(each, conflict) if result.target in conflict.repaired else each
            for result, each in zip(results, fixed, strict=True)
        ]
    leads = replace(_leads(search, best, last, fixed), conflict=conflict) if best.faults else Leads()
    return [replace(result, fixed=each) for result, each in zip(results, fixed, strict=True)], leads


def _provenance(search: Search, best: State, delivery: Delivery) -> Provenance:
    """A repair that is repaired again to no effect keeps its record, so that fixing twice changes nothing."""
    settings = repair_settings(search.original.options, unsafe=delivery.settings.unsafe)
    source = load(delivery.source)
    earlier = read_provenance(source.proto)
    if earlier and earlier.settings == settings and not best.steps and not delivery.settings.is_artifact:
        return earlier
    return Provenance(digest_of(source), settings, Counter(step.rewrite for step in best.steps))


def _outcome(search: Search, best: State, last: Round, index: int, written: Path | None, notes: list[str]) -> Fixed:
    assert search.origin.results
    before, after = search.origin.results[index], (best.results or search.origin.results)[index]
    doubt = _doubt(best.verification, before, after) if written else None
    own = [f"Not verified: {doubt}."] if doubt else []
    if best.faulty[index]:
        own += dict.fromkeys(search.rolled_back)
    changes = best.pins if len(best.pins) <= _LISTED_PINS else [f"pinned the sizes of {len(best.pins)} inputs"]
    if ends := search.original.options.outputs:
        changes = [f"ended the model at {', '.join(ends)}", *changes]
    return Fixed(
        path=str(written) if written else None,
        verdict=after.verdict,
        verified=bool(written) and not doubt and after.verdict == "compatible",
        changes=changes + _describe(best.steps),
        assumptions=describe_assumptions(best.steps),
        remaining=[with_reason(f, search, best, last) for f in after.findings if f.status != "refuted"],
        largest_error=best.verification.error,
        unfinished=after.unfinished,
        measured=after.measured if written else None,
        notes=own + notes + (after.notes if written else []),
    )


def _costs(search: Search, best: State, checker: TargetsChecker, index: int) -> tuple[Cost, Cost]:
    """Returns what the original and the repair cost on one target. They are timed only if the repair works."""
    works = best.results is not None and best.results[index].verdict == "compatible"

    def cost(state: State) -> Cost:
        reference, measured = state.candidate.reference, state.results[index].measured if state.results else None
        if not works or not measured or measured.seconds is None:
            return cost_of(reference.model, None)
        time_runs = partial(checker.time_runs, index, reference)
        known = () if state is search.origin else measured.repeats  # the original ran alongside the reference
        return cost_of(reference.model, measure_latency(time_runs, measured.seconds, search.budget, known))

    before = cost(search.origin)
    return before, before if best is search.origin else cost(best)


def _was_undone(finding: Finding) -> bool:
    """Whether an error is left although a rewrite was applied to it, which another target may have refused."""
    is_error = finding.counts and finding.severity == "error"
    return is_error and finding.unfixed is not None and finding.unfixed.reason in ("rolled-back", "needs-operator")


def _with_conflict(fixed: Fixed, conflict: Conflict) -> Fixed:
    """Gives the conflict as the reason for each error whose rewrite was undone."""
    reason = reasons.breaks_others(conflict.broken)
    return replace(fixed, remaining=[replace(f, unfixed=reason) if _was_undone(f) else f for f in fixed.remaining])


def _doubt(verification: Verification, before: Result, after: Result) -> str | None:
    """What keeps a repair that passes from being called verified."""
    if verification.gap:
        return verification.gap
    if after.error or not after.runtime:
        return f"it matches the original in ONNX Runtime, but {after.error or f'{after.target} was not run'}"
    if after.verdict != "compatible":
        return None
    name = TargetName.split(after.target)
    backend = find_backend(name.runtime)
    variant = backend.variants.get(name.variant)
    if variant and variant.precision == "fp16" and (variant.simulated or after.evidence != "executed"):
        return "FP16 was only simulated"
    if after.not_run:
        is_of_values = any(finding.effect == "wrong" for finding in before.errors)
        return f"{after.target} only built it, which cannot show wrong values" if is_of_values else None
    if after.evidence != backend.evidence:
        return f"no output on {after.target} could have shown a fault"
    if any(f.status == "confirmed" and f.effect != "usage" and f.severity != "note" for f in after.findings):
        return f"{after.target} is still wrong on values or sizes that the model allows; see the warnings that are left"
    return None


def _leads(search: Search, state: State, last: Round, fixed: list[Fixed]) -> Leads:
    plan, options = state.candidate.plan, search.original.options
    errors = [f for each in fixed for f in each.remaining if f.counts and f.severity == "error"]
    flags = [flag for error in errors if error.unfixed for flag in error.unfixed.flags]
    if last.needs_unsafe:
        flags.append(reasons.UNSAFE_FLAG)
    is_certain = bool(flags) or last.needs_sizes
    # Pinning can unlock a rewrite of a node, but does nothing for FP16's rounding or for a team's policy.
    may_need_sizes = any(f.node and f.category not in ("precision", "model") for f in state.faults)
    if (last.needs_sizes or may_need_sizes) and reasons.can_pin(plan):
        flags += reasons.shape_flags(search.original.plan, options)
    faulty = _errors_in_the_original(search, state)
    return Leads(list(dict.fromkeys(flags)), is_certain, advise_cut(search.original.plan, faulty) if faulty else None)


def _errors_in_the_original(search: Search, state: State) -> list[Node]:
    """The nodes from which the errors that are left come. Empty if any of them comes from no node."""
    errors = [finding for finding in state.faults if finding.severity == "error"]
    places = (history[0].place if (history := state.history(f)) else state.place(f) for f in errors)
    values = [search.original.model.graph.values.get(place) for place in places]
    nodes = [value.producer for value in values if value and value.producer]
    is_of_precision = any(finding.category == "precision" for finding in errors)  # FP32 layers fix those
    return nodes if len(nodes) == len(errors) and not is_of_precision else []


def _describe(steps: list[Step]) -> list[str]:
    counts = Counter((step.rewrite, step.op) for step in steps)
    return [
        name + (f" at {count(number, f'{op} node')}" if op else "") + f": {_uncapitalised(find_rewrite(name).summary)}"
        for (name, op), number in counts.items()
    ]


def _uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
