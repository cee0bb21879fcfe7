"""One model, from its file to a result on each target: read, predict, probe, repair."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.guard import OutputGuard
from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.inputs.user_inputs import UserInputs, read_user_inputs
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import load
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import FixOptions, Options
from compatlint.pipeline.assessment import FIX_EFFORT, Assessor, invalid_result, predict
from compatlint.pipeline.next_steps import Advisor
from compatlint.pipeline.own_findings import with_ignores
from compatlint.pipeline.truncate import truncate
from compatlint.pipeline.verdict import redecided, with_model_faults
from compatlint.plural import count
from compatlint.predict.engine import Prediction
from compatlint.repair.advice.commands import Commands
from compatlint.results import Finding, NextStep, NodeRef, Result
from compatlint.runtimes.pool import Pool, ResolvedTarget
from compatlint.scratch import Scratch

if TYPE_CHECKING:
    from compatlint.reference.reference import Reference

_SHARE_BEFORE_REPAIR = 0.4  # of the budget, so that a slow check leaves time to repair what it found


def check_model(
    path: str,
    options: Options,
    fix: FixOptions | None,
    targets: list[ResolvedTarget],
    pool: Pool,
    guard: OutputGuard,
    commands: Commands | None = None,
) -> list[Result]:
    """Checks one model on each target, and repairs it if asked. Raises UnreadableModelError or UsageError."""
    seconds = options.seconds_for(len(targets), sum(each.seconds_to_compile for each in targets))
    assessor = Assessor(path, options, pool, Budget(seconds), guard)
    pool.progress("status", "reading")
    with assessor.budget.enforced(), closing(Scratch()) as scratch:
        model, paths, notes = load(Path(path)), None, []
        try:
            given = read_user_inputs(model, options)
            if options.outputs:
                short = truncate(model, options.outputs, options, scratch.folder / "shortened.onnx")
                if lost := sorted({name for each in given.expectations for name in each.outputs} - {*options.outputs}):
                    notes = [f"Not compared with what is expected, since the model ends earlier: {', '.join(lost)}."]
                model, paths, given = short.model, short.paths, given.for_inputs_of(short.model)
            plan = plan_and_validate(model, options, given.shapes)
            results = _results(plan, given, fix, targets, assessor, scratch, commands or Commands(path, options))
        except InvalidModelError as error:
            results = [invalid_result(path, each.target, error) for each in targets]
    results = [replace(result, notes=[*result.notes, *notes]) for result in results]
    return [_in_the_users_file(result, paths) for result in results] if paths else results


def _results(
    plan: SizePlan,
    given: UserInputs,
    fix: FixOptions | None,
    targets: list[ResolvedTarget],
    assessor: Assessor,
    scratch: Scratch,
    commands: Commands,
) -> list[Result]:
    options, pool, budget = assessor.options, assessor.pool, assessor.budget
    reference = delivery = None
    can_run = any(each.target.backend.probe or each.target.variant.precision == "fp16" for each in targets)
    if fix or (options.probe != "never" and (can_run or given.expectations)):
        from compatlint.reference.reference import Reference

        reference = Reference(plan, given, options, pool.reference, scratch, budget)
    if fix:
        from compatlint.repair.delivery import Delivery

        delivery = Delivery(Path(assessor.name), fix, assessor.guard)
        assessor = replace(assessor, budget=budget.share(_SHARE_BEFORE_REPAIR), effort=FIX_EFFORT)
    predictions = [assessor.predictions(plan, each.target) for each in targets]
    is_run = fix or any(each.worker for each in targets)
    if reference and is_run and _may_advise_sizes(predictions, fix) and _refuses_a_size(reference):
        predictions = [assessor.predictions(plan, each.target) for each in targets]
    errors = sum(prediction.finding.severity == "error" for found in predictions for prediction in found)
    if errors and any(each.worker for each in targets):
        pool.progress("milestone", f"the rules predict {count(errors, 'error')}; probing")
    results = [assessor.assess(plan, each, found, reference) for each, found in zip(targets, predictions, strict=True)]

    def advisor(results: list[Result]) -> Advisor:
        return Advisor(plan, commands, results, [each.target for each in targets], predictions)

    if delivery and reference and all(result.verdict != "unknown" for result in results):
        from compatlint.repair.stage import repair

        checker = _Checker(replace(assessor, budget=budget, asks_second_opinion=False), targets)
        results, leads = repair(reference, results, checker, delivery, budget, pool.progress)
        results = advisor([*map(redecided, results)]).after_fix(leads)
    else:
        # A time is given only to be set beside a repair's. It would make each report differ from the last.
        results = [replace(r, measured=r.measured and replace(r.measured, seconds=None, repeats=[])) for r in results]
        results = advisor(results).after_check()
    return _with_expected_outputs(results, given, reference, options)


def _may_advise_sizes(predictions: list[list[Prediction]], fix: FixOptions | None) -> bool:
    findings = [prediction.finding for found in predictions for prediction in found]
    return any(fix or (finding.unfixed and finding.unfixed.flags) for finding in findings)


def _refuses_a_size(reference: Reference) -> bool:
    """Runs the reference now, so that no advice names a size that it refuses. A later step reports any failure."""
    with suppress(OutOfTimeError, RuntimeUnavailableError):
        return bool(reference.plan.dynamic_input_axes and reference.selection.accepted)
    return False


def _with_expected_outputs(
    results: list[Result], given: UserInputs, reference: Reference | None, options: Options
) -> list[Result]:
    """No repair can remove a fault of the export, so it is added last, to the original and to its repair alike."""
    if not given.expectations:
        return results
    if not reference or options.probe == "never":
        note = "The expected outputs were not compared, because of --probe never."
        return [replace(result, notes=[*result.notes, note]) for result in results]
    from compatlint.pipeline.expected_outputs import compare_with_expected

    found = compare_with_expected(reference, given.expectations)
    step = NextStep(kind="export", text="Correct the export first. No repair or runtime can give the expected outputs.")
    combined = []
    for result in results:
        errors = with_ignores(found.errors, options, result.target)
        steps = [step, *result.next] if any(error.counts for error in errors) else result.next
        result = replace(result, notes=result.notes + found.notes, next=steps)
        combined.append(with_model_faults(result, errors, found.unfinished))
    return combined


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

    def only(self, index: int) -> _Checker:
        return replace(self, targets=[self.targets[index]])

    def time_runs(self, index: int, reference: Reference, runs: int) -> list[float]:
        from compatlint.probe.run import TargetRunner

        each = self.targets[index]
        if not each.worker or each.seconds_to_compile:  # a second compilation could take minutes
            return []
        return TargetRunner(each.worker, each.target, reference, self.assessor.budget).time_runs(runs)

    def predict(self, plan: SizePlan, at: Sequence[Shapes] = ()) -> list[list[Finding]]:
        found = (predict(plan, each.target, self.assessor.options, at) for each in self.targets)
        return [[replace(p.finding, fix=next(iter(p.rule.fixes), None)) for p in own] for own in found]

    def check(self, reference: Reference) -> list[Result]:
        plan, assessor = reference.plan, self.assessor
        return [
            assessor.assess(plan, each, assessor.predictions(plan, each.target), reference) for each in self.targets
        ]
