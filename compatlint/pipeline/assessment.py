"""Takes one model through prediction and probing, to its result on one target."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.guard import Guard
from compatlint.model.graph import InvalidModelError
from compatlint.model.identity import node_ref, with_fingerprints
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.pipeline.second_opinion import with_second_opinion
from compatlint.predict.engine import Prediction, Predictor
from compatlint.predict.fixed_in import with_fixed_in
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import STANDARD
from compatlint.repair.advice.availability import with_available_fixes
from compatlint.results import SEVERITIES, Finding, Result
from compatlint.runtimes.pool import Pool, Resolved
from compatlint.targets import Target, find_backend

if TYPE_CHECKING:
    from compatlint.reference.values import Reference

# How much searching is done for further faults once some are confirmed; see `Locator`.
CHECK_EFFORT, FIX_EFFORT = 3.0, 1.0
T = TypeVar("T")


def predict(plan: SizePlan, target: Target, options: Options) -> list[Prediction]:
    return predictor_for(plan, target, options).predict() if options.use_rules else []


def predictor_for(plan: SizePlan, target: Target, options: Options) -> Predictor:
    book = load_rulebook(target.backend.name, options.rule_folders)
    plugins = [str(path) for path in options.plugins]
    tried = _checked(plan.tried, target)
    return Predictor(book, target.version, plan, tried, plugins=plugins, precision=target.variant.precision)


def _checked(sized: list[T], target: Target) -> list[T]:
    """Those of a list in order of size that count for the target."""
    return sized[:1] if target.backend.quirks.runs_one_size else sized


@dataclass(frozen=True)
class Assessor:
    """Gives results for the model that the user calls `name`, or for a repair of it."""

    name: str
    options: Options
    pool: Pool
    budget: Budget
    guard: Guard
    effort: float = CHECK_EFFORT
    asks_second_opinion: bool = True

    def predictions(self, plan: SizePlan, target: Target) -> list[Prediction]:
        """With what a report says of each besides: its fix, and the version in which it ends."""
        found = with_fixed_in(predict(plan, target, self.options), target, plan, self.options.rule_folders)
        return self._with_fixes(found, plan, target)

    def _with_fixes(self, found: list[Prediction], plan: SizePlan, target: Target) -> list[Prediction]:
        return with_available_fixes(found, plan, self.options, lambda each: predictor_for(each, target, self.options))

    def assess(
        self, plan: SizePlan, resolved: Resolved, predictions: list[Prediction], reference: Reference | None
    ) -> Result:
        target, missing = resolved.target, resolved.missing
        result = Result(
            model=self.name,
            target=target.name,
            shapes=[shapes.sizes for shapes in _checked(plan.tried, target)],
            findings=[prediction.finding for prediction in predictions],
            notes=[*target.notes, *plan.notes],
        )
        if resolved.worker and reference:
            try:
                result = self._probed(result, resolved, predictions, reference)
            except RuntimeUnavailableError as error:
                missing = f"{target.backend.title} does not run: {error}"
            except OutOfTimeError as error:
                ran_out = str(error) or "the time budget ran out before the model had run; --budget allows more"
                by_rules = replace(
                    result, fallback=ran_out, notes=[*result.notes, f"Checked by rules alone: {ran_out}."]
                )
                result = by_rules if result.errors else replace(result, error=ran_out)
        if missing:
            result = self._without_a_runtime(result, plan, target, missing, reference)
        is_shown = result.evidence == "executed" and not target.variant.simulated and not result.errors
        if target.variant.precision == "fp16" and not is_shown:
            result = self._in_half_precision(result, plan, target, reference)
        return self._concluded(result, plan)

    def _in_half_precision(self, result: Result, plan: SizePlan, target: Target, reference: Reference | None) -> Result:
        from compatlint.precision.stage import simulate

        self.pool.progress("status", "simulating FP16")
        simulated = simulate(plan, target, None if self.options.probe == "never" else reference)
        findings = [prediction.finding for prediction in self._with_fixes(simulated.predictions, plan, target)]
        result = replace(result, findings=result.findings + findings, notes=result.notes + simulated.notes)
        is_undecided = self.options.probe == "always" and not result.errors and not result.error
        return replace(result, error=simulated.gap) if is_undecided else result

    def _probed(
        self, result: Result, resolved: Resolved, predictions: list[Prediction], reference: Reference
    ) -> Result:
        from compatlint.probe.run import TargetRunner
        from compatlint.probe.stage import probe

        assert resolved.worker
        backend, about = resolved.target.backend, resolved.worker.about(self.budget)
        observer = TargetRunner(resolved.worker, resolved.target, reference, self.budget)
        book = load_rulebook(backend.name, self.options.rule_folders)
        probed = probe(observer, predictions, book, self.effort, self.guard, self.pool.progress)
        sizes = [sample.shapes.sizes for sample in _checked(reference.samples, resolved.target)]
        return replace(
            result,
            runtime=f"{backend.title} {about.version}",
            device=about.device,
            not_run=about.caveat,
            evidence=probed.evidence,
            error=probed.undecided,
            findings=probed.findings,
            notes=result.notes + ([about.caveat] if about.caveat else []) + probed.notes,
            shapes=[each for index, each in enumerate(sizes) if each not in sizes[:index]],
            measured=probed.measured,
        )

    def _without_a_runtime(
        self, result: Result, plan: SizePlan, target: Target, missing: str, reference: Reference | None
    ) -> Result:
        if self.options.probe == "always" or (self.options.host and target.backend.probe) or not self.options.use_rules:
            return replace(result, error=f"a probe is required, but {missing}")
        if not target.backend.probe:
            return result
        result = replace(
            result, fallback=missing, notes=[*result.notes, f"Checked by rules alone: {missing.rstrip('. ')}."]
        )
        if target.backend.second_opinion and self.asks_second_opinion:
            relative = Target(find_backend(target.backend.second_opinion))
            resolved = self.pool.resolve(relative, replace(self.options, pythons=(), offline=True))
            if resolved.worker:
                other = self.assess(plan, resolved, predict(plan, resolved.target, self.options), reference)
                return with_second_opinion(result, other, load_rulebook(target.backend.name).rules)
        return result

    def _concluded(self, result: Result, plan: SizePlan) -> Result:
        def position(finding: Finding) -> int:
            return plan.model.by_path[finding.node.path].order if finding.node else -1

        def acceptance(finding: Finding) -> str | None:
            return next(
                (ignore.reason for ignore in self.options.ignores if ignore.covers(finding, result.target)), None
            )

        findings = (
            with_fingerprints(sorted(result.findings, key=position), plan.model.by_path) if result.findings else []
        )
        findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
        return replace(
            result,
            findings=[replace(f, suppressed=reason) if (reason := acceptance(f)) else f for f in findings],
            verdict="unknown" if result.error else "incompatible" if result.errors else "compatible",
        )


def invalid_result(name: str, target: Target, error: InvalidModelError) -> Result:
    rule = load_rulebook(STANDARD).rules[error.rule].rule
    node = replace(node_ref(error.node, None), signature=error.signature) if error.node else None
    finding = rule.finding(severity="error", effect="load", node=node, message=str(error))
    findings = with_fingerprints([finding], {})
    return Result(model=name, target=target.name, verdict="invalid", findings=findings, notes=list(target.notes))
