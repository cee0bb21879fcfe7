"""`--fix` as the pipeline sees it: results go in, a file is written, and the results come out with `fixed` set."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from onnx_ir.serde import SerdeError

from compatlint.budget import Budget
from compatlint.errors import UnreadableModelError
from compatlint.model.graph import Node
from compatlint.naming import TargetName
from compatlint.plural import count
from compatlint.progress import Progress
from compatlint.reference.reference import Reference
from compatlint.repair.advice.cut import advise_cut
from compatlint.repair.candidate import Checker
from compatlint.repair.delivery import Delivery
from compatlint.repair.leftovers import with_reason
from compatlint.repair.pinning import unlocking_flags
from compatlint.repair.plan import Round, Step, describe_assumptions
from compatlint.repair.rewrite import find_rewrite
from compatlint.repair.search import Search
from compatlint.repair.state import State
from compatlint.repair.verify import Verification
from compatlint.results import Fixed, Result
from compatlint.targets import find_backend


def repair(
    original: Reference, results: list[Result], checker: Checker, delivery: Delivery, budget: Budget, progress: Progress
) -> list[Result]:
    """Searches for a repair, writes it, and returns the results with `fixed` set."""
    search = Search(original, results, checker, delivery.settings.unsafe, budget, progress)
    try:
        best, ends = search.run(), original.options.outputs
    except SerdeError:
        raise UnreadableModelError("it is too damaged to be rewritten; export it again") from None
    is_changed = best is not search.origin or bool(ends)
    if not is_changed and not best.faults and not search.notes:
        note = "There is nothing to fix, so nothing was written."
        return [replace(result, notes=[*result.notes, note]) for result in results]
    notes = list(search.notes)
    last, _ = search.round_at(best, best.faults if search.budget.left > 0 else [])
    advice = [*dict.fromkeys(search.rolled_back), *_advice(search, best, last)] if best.faults else []
    written = None
    if is_changed:
        written, remarks = delivery.deliver(best.candidate.plan.model, was_compared=not best.verification.gap)
        notes += remarks
    changes = best.pins + _describe(best.steps)
    if ends:
        changes.insert(0, f"ended the model at {', '.join(ends)}")
    fixed = []
    for result, after, has_faults in zip(results, best.results or results, best.faulty, strict=True):
        doubt = _doubt(best.verification, result, after) if written else None
        fresh = [note for note in after.notes if note not in result.notes]
        own = [f"Not verified: {doubt}."] if doubt else []
        if has_faults:
            own += advice
        outcome = Fixed(
            path=str(written) if written else None,
            verdict=after.verdict,
            verified=bool(written) and not doubt and after.verdict == "compatible",
            changes=changes,
            assumptions=describe_assumptions(best.steps),
            remaining=[with_reason(f, search, best, last) for f in after.findings if f.status != "refuted"],
            largest_error=best.verification.error,
            unfinished=after.unfinished,
            measured=after.measured if written else None,
            notes=own + notes + fresh,
        )
        fixed.append(replace(result, fixed=outcome))
    return fixed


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


def _advice(search: Search, state: State, plan: Round) -> list[str]:
    """Says which flag would let a further rewrite apply."""
    notes = []
    sizes_may_matter = plan.needs_sizes or any(finding.node for finding in state.faults)
    if sizes_may_matter and (flags := unlocking_flags(plan.editor)):
        certainty = "More can be fixed" if plan.needs_sizes else "More may be fixable"
        notes.append(f"{certainty} with the sizes pinned: add `{flags}`, with the sizes that you ship.")
    if plan.needs_unsafe:
        notes.append("More can be fixed with `--unsafe-fixes`, which is not exact for every input.")
    faulty = _errors_in_the_original(search, state)
    return notes + ([cut] if faulty and (cut := advise_cut(search.original.plan, faulty)) else [])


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
