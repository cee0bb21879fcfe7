"""The probe as the pipeline sees it: predictions go in, and findings with their evidence come out."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from compatlint.guard import OutputGuard
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import describe
from compatlint.predict.engine import Prediction
from compatlint.predict.rulebook import Rulebook
from compatlint.probe import coverage_warnings
from compatlint.probe.attribution import Attributed, attribute
from compatlint.probe.defaults import check_defaults
from compatlint.probe.investigation import investigate
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.record import Record
from compatlint.probe.repro import write_repro
from compatlint.probe.run import TargetRunner
from compatlint.progress import Progress
from compatlint.results import Evidence, Finding, Measured


@dataclass(frozen=True, kw_only=True)
class Probed:
    """What a probe found. `unfinished` says why it cannot support a pass. With `lacks_inputs` it tested nothing."""

    findings: list[Finding]
    evidence: Evidence
    sizes: list[dict[str, list[int]]]
    notes: list[str] = field(default_factory=list)
    unfinished: str | None = None
    lacks_inputs: bool = False
    measured: Measured | None = None


@dataclass(frozen=True)
class Probe:
    """Checks one model on one real runtime. `predict_at` applies the rules at sizes that only the probe tries."""

    runner: TargetRunner
    book: Rulebook
    predict_at: Callable[[Sequence[Shapes]], list[Prediction]]
    effort: float
    guard: OutputGuard
    progress: Progress

    def run(self, predictions: Sequence[Prediction]) -> Probed:
        """Confirms or refutes the predictions, and adds the faults that no rule predicted."""
        runner, reference = self.runner, self.runner.reference
        self.progress("status", "running the model")
        whole = runner.run_whole()
        selection = reference.selection if runner.executes else reference.planned
        problem = selection.problem
        shapes = list(dict.fromkeys(sample.shapes for sample in runner.fitted(runner.whole_model()).samples))
        sizes = [each.sizes for index, each in enumerate(shapes) if all(s.sizes != each.sizes for s in shapes[:index])]
        if problem and problem.is_curable and (isinstance(whole, Passed) or whole.has_loaded):
            reason = f"{problem.reason}; {problem.advice}"
            findings = [prediction.finding for prediction in predictions]
            return Probed(findings=findings, evidence="built", sizes=sizes, unfinished=reason, lacks_inputs=True)
        if reference.plan.accepted:
            predictions = self.predict_at(reference.plan.accepted)
        further = self._further_predictions(predictions, shapes) if isinstance(whole, Failed) else []
        record = investigate(runner, whole, [*predictions, *further], self.effort, self.progress)
        findings = self._findings(predictions, further, record)
        if not any(finding.severity == "error" and finding.status == "confirmed" for finding in findings):
            findings += coverage_warnings.unseen(record, reference, self.book.rules)
            if runner.executes and not problem and not record.unfinished and _passing_part(whole):
                findings += check_defaults(runner, self.book.rules["onnx/input-with-default"].rule)
        has_compared = self._has_compared(record)
        return Probed(
            findings=findings,
            evidence="executed" if has_compared else "built",
            sizes=sizes,
            notes=self._notes(record),
            unfinished=problem.reason
            if problem and problem.is_interrupted
            else selection.unfinished or coverage_warnings.why_unfinished(record, reference),
            measured=_measured(whole, has_compared) if runner.executes else None,
        )

    def _further_predictions(self, known: Sequence[Prediction], shapes: list[Shapes]) -> list[Prediction]:
        """Returns what the rules predict only at the probe's further sizes, which may explain a failure there."""
        further = [each for each in shapes if each not in self.runner.reference.plan.tried]
        places = {(prediction.rule.id, prediction.node) for prediction in known}
        return [p for p in self.predict_at(further) if (p.rule.id, p.node) not in places] if further else []

    def _findings(self, predictions: Sequence[Prediction], further: list[Prediction], record: Record) -> list[Finding]:
        rules = (loaded.rule for loaded in self.book.rules.values())
        attributed = attribute([*further, *predictions], record, rules, self.runner.reference.plan.first)
        confirmed = [each for each in attributed[: len(further)] if each.finding.status == "confirmed"]
        return [self._with_repro(each) for each in attributed[len(further) :] + confirmed]

    def _notes(self, record: Record) -> list[str]:
        reference, notes = self.runner.reference, list(coverage_warnings.remarks(record))
        plan = reference.plan
        if self.runner.quirks.builds_for_size_range and plan.largest != plan.extreme(max):
            notes.append(f"One profile cannot hold every size, so it ends at {describe(plan.largest)}.")
        if not self.runner.executes:
            return notes
        if reference.problem and isinstance(record.whole, Passed):
            notes.append(f"Values were not compared: {reference.problem.reason}.")
        if (passed := _passing_part(record.whole)) and passed.bound:
            notes.append(f"{passed.bound}.")
        return reference.notes + notes

    def _has_compared(self, record: Record) -> bool:
        """A pass counts as executed only if some output could have shown a fault."""
        reference = self.runner.reference
        if not self.runner.executes or reference.problem:
            return False
        if isinstance(record.whole, Failed) or record.real_faults:
            return True
        varying = set(reference.model.graph.outputs) - reference.static
        return bool(
            (record.whole.compared & varying if varying else record.whole.compared) - record.unseen_outputs.keys()
        )

    def _with_repro(self, attributed: Attributed) -> Finding:
        finding = attributed.finding
        if not self.runner.reference.options.repro or finding.status != "confirmed" or finding.effect == "usage":
            return finding
        if finding.node and not attributed.fault:  # shown by its trigger, which no input of the model brought
            return finding
        case = attributed.fault.case if attributed.fault else self.runner.whole_model()
        return replace(finding, repro=str(write_repro(self.runner, finding, case, self.guard))) if case else finding


def _passing_part(whole: Passed | Failed) -> Passed | None:
    """Returns the samples that a pass rests on. A failure on a guess is a finding of its own, and not part of it."""
    if isinstance(whole, Passed):
        return whole
    return whole.before if whole.needs_a_guess else None


def _measured(whole: Passed | Failed, has_compared: bool) -> Measured | None:
    passed = _passing_part(whole)
    samples = passed.samples if passed else whole.ran if isinstance(whole, Failed) else ()
    if not samples:
        return None
    error = (passed or whole).error if has_compared else None
    return Measured(
        inputs=list(dict.fromkeys(sample.distribution.name for sample in samples)),
        error=float(f"{error:.1e}") if error is not None and math.isfinite(error) else None,
        seconds=whole.seconds,
        repeats=list(passed.repeats) if passed else [],
        recipe=list(passed.recipe) if passed else [],
    )
