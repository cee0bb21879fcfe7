"""The probe as the pipeline sees it: predictions go in, and findings with their evidence come out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from compatlint.guard import Guard
from compatlint.predict.engine import Prediction
from compatlint.predict.rulebook import Rulebook
from compatlint.probe import coverage_warnings
from compatlint.probe.attribution import Attributed, attribute
from compatlint.probe.investigation import Investigation, ReferenceOverruledError
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.record import Record
from compatlint.probe.repro import write_repro
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import whole_model
from compatlint.progress import Progress
from compatlint.results import Evidence, Finding, Measured


@dataclass(frozen=True, kw_only=True)
class Probed:
    """`undecided` says why no verdict can be given, whatever the findings."""

    findings: list[Finding]
    evidence: Evidence
    notes: list[str] = field(default_factory=list)
    undecided: str | None = None
    measured: Measured | None = None


def probe(
    observer: TargetRunner,
    predictions: Sequence[Prediction],
    book: Rulebook,
    effort: float,
    guard: Guard,
    progress: Progress,
) -> Probed:
    reference, record = observer.reference, None
    while record is None:  # each overruling hands more operators to the evaluator, so this ends
        with suppress(ReferenceOverruledError):
            investigation = Investigation(observer, predictions, effort, progress)
            whole, problem = investigation.record.whole, reference.problem
            if problem and problem.is_curable and (isinstance(whole, Passed) or whole.has_loaded):
                reason = f"{problem.reason}; give sizes with --shape, or real inputs with --inputs"
                return Probed(findings=[p.finding for p in predictions], evidence="built", undecided=reason)
            record = investigation.run()
    attributed = attribute(predictions, record, (loaded.rule for loaded in book.rules.values()), reference.plan.first)
    findings = [_with_repro(each, observer, guard) for each in attributed]
    notes = list(coverage_warnings.remarks(record, reference.random))
    if observer.executes:
        notes = reference.notes + notes
        if problem and isinstance(record.whole, Passed):
            notes.append(f"Values were not compared: {problem.reason}.")
    is_settled = any(finding.severity == "error" and finding.status == "confirmed" for finding in findings)
    has_errors = any(finding.severity == "error" and finding.counts for finding in findings)
    if not is_settled:
        findings += coverage_warnings.unseen(record, reference.plan, reference.static, book.rules)
    return Probed(
        findings=findings,
        evidence="executed" if _has_compared(record, observer) else "built",
        notes=notes,
        undecided="the time budget ran out" if record.stopped_by == "budget" and not has_errors else None,
        measured=_measured(record.whole) if observer.executes else None,
    )


def _has_compared(record: Record, observer: TargetRunner) -> bool:
    """A pass counts as executed only if some output could have shown a fault."""
    if not observer.executes or observer.reference.problem:
        return False
    if isinstance(record.whole, Failed) or any(fault.kind == "real" for fault in record.faults):
        return True
    varying = set(observer.reference.model.graph.outputs) - observer.reference.static
    return bool((record.whole.compared & varying if varying else record.whole.compared) - record.blind.keys())


def _measured(whole: Passed | Failed) -> Measured | None:
    samples = whole.samples if isinstance(whole, Passed) else whole.ran
    if not samples:
        return None
    error = float(f"{whole.error:.1e}") if whole.error is not None and math.isfinite(whole.error) else None
    inputs, recipe = (
        dict.fromkeys(s.distribution.name for s in samples),
        whole.recipe if isinstance(whole, Passed) else (),
    )
    return Measured(inputs=list(inputs), error=error, seconds=whole.seconds, recipe=list(recipe))


def _with_repro(attributed: Attributed, observer: TargetRunner, guard: Guard) -> Finding:
    finding, reference = attributed.finding, observer.reference
    if not reference.options.repro or finding.status != "confirmed" or finding.effect == "usage":
        return finding
    case = attributed.fault.case if attributed.fault else whole_model(reference)
    return replace(finding, repro=str(write_repro(observer, finding, case, guard))) if case else finding
