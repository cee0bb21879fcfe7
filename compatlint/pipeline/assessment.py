"""Takes one model through prediction and probing, to its result on one target."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.guard import OutputGuard
from compatlint.model.graph import InvalidModelError
from compatlint.model.identity import node_ref, with_fingerprints
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.pipeline.own_findings import with_ignores
from compatlint.pipeline.second_opinion import with_second_opinion
from compatlint.pipeline.verdict import decide
from compatlint.predict.engine import Prediction, Predictor
from compatlint.predict.fixed_in import with_fixed_in
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import STANDARD
from compatlint.repair.advice.availability import with_available_fixes
from compatlint.repair.advice.reasons import NO_REWRITE
from compatlint.results import SEVERITIES, Finding, Result
from compatlint.runtimes.pool import Pool, ResolvedTarget
from compatlint.targets import Target, find_backend

if TYPE_CHECKING:
    from compatlint.reference.reference import Reference

# How much searching is done for further faults once some are confirmed; see `FaultSearch`.
CHECK_EFFORT, FIX_EFFORT = 3.0, 1.0


def predict(plan: SizePlan, target: Target, options: Options, at: Sequence[Shapes] = ()) -> list[Prediction]:
    """Applies the target's rules, at the sizes of the plan or else at those given."""
    return predictor_for(plan, target, options, at).predict() if options.use_rules else []


def predictor_for(plan: SizePlan, target: Target, options: Options, at: Sequence[Shapes] = ()) -> Predictor:
    """Returns the rule engine for one model on one target."""
    book = load_rulebook(target.backend.name, options.rule_folders)
    plugins, tried = [str(path) for path in options.plugins], at or _checked_shapes(plan, target)
    return Predictor(
        book, target.version, plan, tried, plugins=plugins, precision=target.variant.precision, ranges=options.ranges
    )


def _checked_shapes(plan: SizePlan, target: Target) -> list[Shapes]:
    return plan.tried[:1] if target.backend.quirks.runs_one_size else plan.tried


@dataclass(frozen=True)
class _Evidence:
    """A result that has no verdict yet. `is_blocked` is for `decide`."""

    result: Result
    is_blocked: bool = False

    def with_unfinished(self, reason: str | None, *, blocks: bool = False) -> _Evidence:
        if not reason:
            return self
        return _Evidence(replace(self.result, unfinished=[*self.result.unfinished, reason]), self.is_blocked or blocks)


@dataclass(frozen=True)
class Assessor:
    """Gives results for the model that the user calls `name`, or for a repair of it."""

    name: str
    options: Options
    pool: Pool
    budget: Budget
    guard: OutputGuard
    effort: float = CHECK_EFFORT
    asks_second_opinion: bool = True

    def predictions(self, plan: SizePlan, target: Target) -> list[Prediction]:
        """Applies the rules, and adds to each finding its available fix and its fixed-in version."""
        found = with_fixed_in(predict(plan, target, self.options), target, plan, self.options.rule_folders)
        return self._with_fixes(found, plan, target)

    def _with_fixes(self, found: list[Prediction], plan: SizePlan, target: Target) -> list[Prediction]:
        return with_available_fixes(found, plan, self.options, lambda each: predictor_for(each, target, self.options))

    def assess(
        self, plan: SizePlan, resolved: ResolvedTarget, predictions: list[Prediction], reference: Reference | None
    ) -> Result:
        """Runs each check that the options ask for, and decides the verdict."""
        target, missing = resolved.target, resolved.missing
        result = Result(
            model=self.name,
            target=target.name,
            shapes=[shapes.sizes for shapes in _checked_shapes(plan, target)],
            findings=[prediction.finding for prediction in predictions],
            notes=[*target.notes, *plan.notes],
        )
        evidence = _Evidence(result)
        if resolved.worker and reference:
            try:
                evidence = self._probed(result, resolved, predictions, reference)
            except RuntimeUnavailableError as error:
                missing = f"{target.backend.title} does not run: {error}"
            except OutOfTimeError as error:
                reason = str(error) or "the time budget ran out before the model had run; --budget allows more"
                evidence = _Evidence(_by_rules_alone(result, reason) if result.errors else result).with_unfinished(
                    reason
                )
        if missing:
            evidence = self._without_a_runtime(result, plan, target, missing, reference)
        is_shown = (
            evidence.result.evidence == "executed" and not target.variant.simulated and not evidence.result.errors
        )
        if target.variant.precision == "fp16" and not is_shown:
            evidence = self._in_half_precision(evidence, plan, target, reference)
        return self._concluded(_with_one_note_for_each_cause(evidence, predictions), plan)

    def _in_half_precision(
        self, evidence: _Evidence, plan: SizePlan, target: Target, reference: Reference | None
    ) -> _Evidence:
        from compatlint.precision.stage import simulate

        self.pool.progress("status", "simulating FP16")
        result, simulated = (
            evidence.result,
            simulate(plan, target, None if self.options.probe == "never" else reference),
        )
        findings = [_without_pinning(p.finding) for p in self._with_fixes(simulated.predictions, plan, target)]
        result = replace(result, findings=result.findings + findings, notes=result.notes + simulated.notes)
        return replace(evidence, result=result).with_unfinished(simulated.unfinished)

    def _probed(
        self, result: Result, resolved: ResolvedTarget, predictions: list[Prediction], reference: Reference
    ) -> _Evidence:
        from compatlint.probe.run import TargetRunner
        from compatlint.probe.stage import Probe

        assert resolved.worker
        plan, target, options = reference.plan, resolved.target, self.options
        about = resolved.worker.about(self.budget)
        probe = Probe(
            runner=TargetRunner(resolved.worker, target, reference, self.budget),
            book=load_rulebook(target.backend.name, options.rule_folders),
            predict_at=lambda at: self._with_fixes(predict(plan, target, options, at), plan, target),
            # A fault that the user has accepted decides nothing, so the search cannot stop at it.
            effort=math.inf if options.has_baseline or options.ignores else self.effort,
            guard=self.guard,
            progress=self.pool.progress,
        )
        probed = probe.run(predictions)
        result = replace(
            result,
            runtime=f"{target.backend.title} {about.version}",
            device=about.device,
            not_run=about.caveat,
            evidence=probed.evidence,
            findings=probed.findings,
            notes=result.notes + ([about.caveat] if about.caveat else []) + probed.notes,
            shapes=probed.sizes,
            measured=probed.measured,
        )
        return _Evidence(result).with_unfinished(probed.unfinished, blocks=probed.lacks_inputs)

    def _without_a_runtime(
        self, result: Result, plan: SizePlan, target: Target, missing: str, reference: Reference | None
    ) -> _Evidence:
        if self.options.probe == "always" or (self.options.host and target.backend.probe) or not self.options.use_rules:
            return _Evidence(result).with_unfinished(f"a probe is required, but {missing}", blocks=True)
        if not target.backend.probe:
            return _Evidence(result)
        result = _by_rules_alone(result, missing)
        if target.backend.second_opinion and self.asks_second_opinion:
            relative = Target(find_backend(target.backend.second_opinion))
            resolved = self.pool.resolve(relative, replace(self.options, pythons=(), offline=True))
            if resolved.worker:
                other = self.assess(plan, resolved, predict(plan, resolved.target, self.options), reference)
                related_rules = (loaded.rule for loaded in load_rulebook(relative.backend.name).rules.values())
                result = with_second_opinion(result, other, related_rules)
        return _Evidence(result)

    def _concluded(self, evidence: _Evidence, plan: SizePlan) -> Result:
        result = evidence.result

        def position(finding: Finding) -> int:
            return plan.model.by_path[finding.node.path].order if finding.node else -1

        findings = (
            with_fingerprints(sorted(result.findings, key=position), plan.model.by_path) if result.findings else []
        )
        findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
        findings = with_ignores(findings, self.options, result.target)
        verdict, error = decide(findings, result.unfinished, is_blocked=evidence.is_blocked)
        return replace(result, findings=findings, verdict=verdict, error=error)


def _with_one_note_for_each_cause(evidence: _Evidence, predictions: list[Prediction]) -> _Evidence:
    """Keeps one of a rule's notes about unusual values: a confirmed one if there is one."""
    causes = {prediction.rule.id for prediction in predictions if prediction.needs_its_trigger}
    notes = [f for f in evidence.result.findings if f.severity == "note" and f.rule in causes]
    kept: dict[str, Finding] = {}
    for note in sorted(notes, key=lambda note: note.status != "confirmed"):
        kept.setdefault(note.rule, note)
    dropped = {id(note) for note in notes if kept[note.rule] is not note}
    findings = [finding for finding in evidence.result.findings if id(finding) not in dropped]
    return replace(evidence, result=replace(evidence.result, findings=findings))


def _without_pinning(finding: Finding) -> Finding:
    """Fixed sizes alone cure nothing that the FP16 simulation found."""
    return (
        replace(finding, unfixed=NO_REWRITE)
        if finding.unfixed and finding.unfixed.flags and not finding.fix
        else finding
    )


def _by_rules_alone(result: Result, reason: str) -> Result:
    return replace(result, fallback=reason, notes=[*result.notes, f"Checked by rules alone: {reason.rstrip('. ')}."])


def invalid_result(name: str, target: Target, error: InvalidModelError) -> Result:
    """Returns the result for a model that breaks the ONNX standard."""
    rule = load_rulebook(STANDARD).rules[error.rule].rule
    node = replace(node_ref(error.node, None), signature=error.signature) if error.node else None
    finding = rule.finding(severity="error", effect="load", node=node, message=str(error))
    findings = with_fingerprints([finding], {})
    return Result(model=name, target=target.name, verdict="invalid", findings=findings, notes=list(target.notes))
