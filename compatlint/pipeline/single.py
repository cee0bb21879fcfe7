"""One model, from its file to a result on each target: read, predict, probe, repair."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.budget import Budget
from compatlint.model.graph import InvalidModelError
from compatlint.model.load import load
from compatlint.model.opening import plan_valid
from compatlint.model.sizes import SizePlan
from compatlint.options import FixOptions, Options
from compatlint.pipeline.assessment import FIX_EFFORT, Assessor, invalid_result, predict
from compatlint.probe.given import read_given
from compatlint.repair.suggestion import suggest_commands
from compatlint.results import Finding, Result
from compatlint.runtimes.pool import Pool, Resolved
from compatlint.scratch import Scratch

if TYPE_CHECKING:
    import numpy as np

    from compatlint.probe.reference import Reference

_SHARE_BEFORE_REPAIR = 0.4  # of the budget, so that a slow check leaves time to mend what it found


def check_model(
    path: str, options: Options, fix: FixOptions | None, targets: list[Resolved], pool: Pool
) -> list[Result]:
    """Raises UnreadableModelError or UsageError."""
    budget = Budget(options.seconds_for(len(targets)))
    pool.progress("status", "reading")
    model = load(Path(path))
    try:
        given = read_given(model, options)
        plan = plan_valid(model, options, given[0] if given else None)
    except InvalidModelError as error:
        return [invalid_result(path, each.target, error) for each in targets]
    assessor = Assessor(path, options, pool, budget)
    predictions = [assessor.predictions(plan, each.target) for each in targets]
    if fix:
        assessor = replace(assessor, budget=budget.share(_SHARE_BEFORE_REPAIR), effort=FIX_EFFORT)
    with closing(Scratch()) as scratch:
        will_run = fix or (options.probe != "never" and any(each.target.backend.probe for each in targets))
        reference = _reference(plan, given, options, pool, scratch, budget) if will_run else None
        errors = sum(p.finding.severity == "error" for found in predictions for p in found)
        if errors and any(each.worker for each in targets):
            pool.progress("milestone", f"the rules predict {errors} error{'s' * (errors != 1)}; probing")
        results = [
            assessor.assess(plan, each, found, reference) for each, found in zip(targets, predictions, strict=True)
        ]
        if fix and reference and all(result.verdict != "unknown" for result in results):
            from compatlint.repair.stage import repair

            checker = _Checker(replace(assessor, options=replace(options, repro=None), budget=budget), targets)
            return repair(path, reference, results, checker, fix, budget, pool.progress)
    for result in results:
        suggest_commands(result, options)
    # A time is given only to be set beside a repair's. It would make each report of one model differ from the last.
    return [replace(result, measured=result.measured and replace(result.measured, seconds=None)) for result in results]


def _reference(
    plan: SizePlan,
    given: Sequence[Mapping[str, np.ndarray]],
    options: Options,
    pool: Pool,
    scratch: Scratch,
    budget: Budget,
) -> Reference:
    from compatlint.probe.reference import Reference

    return Reference(plan, given, options, pool.reference, scratch, budget)


@dataclass(frozen=True)
class _Checker:
    """How the repair checks a candidate on the targets of this run."""

    assessor: Assessor
    targets: list[Resolved]

    def predict(self, plan: SizePlan) -> list[list[Finding]]:
        found = (predict(plan, each.target, self.assessor.options) for each in self.targets)
        return [[replace(p.finding, fix=next(iter(p.rule.fixes), None)) for p in own] for own in found]

    def check(self, reference: Reference) -> list[Result]:
        plan, assessor = reference.plan, self.assessor
        return [
            assessor.assess(plan, each, assessor.predictions(plan, each.target), reference) for each in self.targets
        ]
