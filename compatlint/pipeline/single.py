"""One model, from its file to a result on each target: read, predict, probe, repair."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.budget import Budget
from compatlint.guard import OutputGuard
from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.inputs.user_inputs import UserInputs, read_user_inputs
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import load
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import FixOptions, Options
from compatlint.pipeline.assessment import FIX_EFFORT, Assessor, invalid_result, predict
from compatlint.pipeline.truncate import truncate
from compatlint.plural import count
from compatlint.predict.engine import Prediction
from compatlint.repair.advice.commands import suggest_commands
from compatlint.repair.advice.reexport import advise_export
from compatlint.results import Finding, NodeRef, Result
from compatlint.runtimes.pool import Pool, ResolvedTarget
from compatlint.scratch import Scratch

if TYPE_CHECKING:
    from compatlint.reference.reference import Reference

_SHARE_BEFORE_REPAIR = 0.4  # of the budget, so that a slow check leaves time to repair what it found


def check_model(
    path: str, options: Options, fix: FixOptions | None, targets: list[ResolvedTarget], pool: Pool, guard: OutputGuard
) -> list[Result]:
    """Checks one model on each target, and repairs it if asked. Raises UnreadableModelError or UsageError."""
    seconds = options.seconds_for(len(targets), sum(each.seconds_to_compile for each in targets))
    assessor = Assessor(path, options, pool, Budget(seconds), guard)
    pool.progress("status", "reading")
    with assessor.budget.enforced(), closing(Scratch()) as scratch:
        model, paths = load(Path(path)), None
        try:
            given = read_user_inputs(model, options)
            if options.outputs:
                short = truncate(model, options.outputs, options, scratch.folder / "shortened.onnx")
                model, paths, given = short.model, short.paths, given.for_inputs_of(short.model)
            results = _results(plan_and_validate(model, options, given.shapes), given, fix, targets, assessor, scratch)
        except InvalidModelError as error:
            results = [invalid_result(path, each.target, error) for each in targets]
    return [_in_the_users_file(result, paths) for result in results] if paths else results


def _results(
    plan: SizePlan,
    given: UserInputs,
    fix: FixOptions | None,
    targets: list[ResolvedTarget],
    assessor: Assessor,
    scratch: Scratch,
) -> list[Result]:
    options, pool, budget = assessor.options, assessor.pool, assessor.budget
    reference = delivery = None
    can_run = any(each.target.backend.probe or each.target.variant.precision == "fp16" for each in targets)
    if fix or (options.probe != "never" and can_run):
        from compatlint.reference.reference import Reference

        reference = Reference(plan, given, options, pool.reference, scratch, budget)
    if fix:
        from compatlint.repair.delivery import Delivery

        delivery = Delivery(Path(assessor.name), fix, assessor.guard)
        assessor = replace(assessor, budget=budget.share(_SHARE_BEFORE_REPAIR), effort=FIX_EFFORT)
    predictions = [assessor.predictions(plan, each.target) for each in targets]
    errors = sum(prediction.finding.severity == "error" for found in predictions for prediction in found)
    if errors and any(each.worker for each in targets):
        pool.progress("milestone", f"the rules predict {count(errors, 'error')}; probing")
    results = [assessor.assess(plan, each, found, reference) for each, found in zip(targets, predictions, strict=True)]
    if delivery and reference and all(result.verdict != "unknown" for result in results):
        from compatlint.repair.stage import repair

        checker = _Checker(replace(assessor, budget=budget, asks_second_opinion=False), targets)
        results = repair(reference, results, checker, delivery, budget, pool.progress)
    else:
        # A time is given only to be set beside a repair's. It would make each report differ from the last.
        results = [replace(each, measured=each.measured and replace(each.measured, seconds=None)) for each in results]
        results = [suggest_commands(result, options, [each.target for each in results]) for result in results]
    return _with_export_advice(results, predictions, plan)


def _with_export_advice(results: list[Result], predictions: list[list[Prediction]], plan: SizePlan) -> list[Result]:
    """Adds a recipe for exporting again, for the targets on which the model, or its repair, still fails."""
    is_failing = [(result.fixed or result).verdict == "incompatible" for result in results]
    errors = []
    for result, own in compress(zip(results, predictions, strict=True), is_failing):
        standing = {(finding.rule, finding.node) for finding in result.errors}
        errors += [p for p in own if (p.finding.rule, p.finding.node) in standing]
    if not errors or not (advice := advise_export(plan, errors)):
        return results
    pairs = zip(results, is_failing, strict=True)
    return [replace(result, notes=[*result.notes, advice]) if fails else result for result, fails in pairs]


def _in_the_users_file(result: Result, paths: dict[str, str]) -> Result:
    """Numbers the nodes of a truncated model as they are numbered in the whole."""

    def moved(node: NodeRef) -> NodeRef:
        top, slash, rest = node.path.partition("/")
        return replace(node, path=paths[top] + slash + rest)

    findings = [replace(f, node=f.node and moved(f.node), related=[*map(moved, f.related)]) for f in result.findings]
    return replace(result, findings=findings)


@dataclass(frozen=True)
class _Checker:
    """How the repair checks a candidate on the targets of this run."""

    assessor: Assessor
    targets: list[ResolvedTarget]

    def predict(self, plan: SizePlan) -> list[list[Finding]]:
        found = (predict(plan, each.target, self.assessor.options) for each in self.targets)
        return [[replace(p.finding, fix=next(iter(p.rule.fixes), None)) for p in own] for own in found]

    def check(self, reference: Reference) -> list[Result]:
        plan, assessor = reference.plan, self.assessor
        return [
            assessor.assess(plan, each, assessor.predictions(plan, each.target), reference) for each in self.targets
        ]
